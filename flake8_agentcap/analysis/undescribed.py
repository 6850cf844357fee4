"""Imports of agent SDKs that the catalog does not describe, which a clean result must not hide."""

from flake8_agentcap.catalog.triggers import is_within
from flake8_agentcap.semantic.program import Program

_UNDESCRIBED = "undescribed"


def undescribed_sdks(program: Program, path: str) -> tuple[str, ...]:
    """A warning for each. It names no file, so that a project gets it once."""
    catalog, project = program.catalog, program.project
    if _UNDESCRIBED not in program.index.frameworks(path):
        return ()
    imported = (project.unaliased(module, path) for module in program.index.outline(path).modules)
    unknown = [module for module in imported if catalog.triggers.owners(module) == {_UNDESCRIBED}]
    sdks = next(framework.modules for framework in catalog.frameworks if framework.name == _UNDESCRIBED)
    return tuple(
        f"`{sdk}` is imported, and its agents are not checked; describe it with `extend-catalog`"
        for sdk in sdks
        if any(is_within(module, sdk) for module in unknown) and project.resolve(sdk, path) is None
    )
