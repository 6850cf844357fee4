"""Imports: the project's own modules, and everything else as `External`."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from flake8_agentcap import ir, npm
from flake8_agentcap.semantic.inference import calls, data_files, expressions, file_paths, members, variables
from flake8_agentcap.semantic.inference.values import NOTHING, External, Invocation, ModuleValue, Unknown, Value

if TYPE_CHECKING:
    from flake8_agentcap.semantic.inference.context import Frame

NOT_FOUND, UNREAD = "was not found in", "it comes from a file that cannot be read"
UNPARSED = "cannot be parsed, so a cap that it holds may not be seen"


def imported(node: ir.Import, frame: Frame) -> Value:
    module = _module(node.module, frame)
    if node.name is not None and not isinstance(module, ModuleValue) and frame.scope.path.endswith("__init__.py"):
        # A package that imports from itself means one of its modules.
        own = _module(_submodule_name(node.module, node.name), frame)
        if isinstance(own, ModuleValue):
            return own
    return module if node.name is None else members.get(module, node.name)


def _submodule_name(package: str, name: str) -> str:
    return package + name if package.endswith(".") else f"{package}.{name}"


def _module(name: str, frame: Frame) -> Value:
    program = frame.context.program
    if program.is_mocked(name):
        return Unknown(f"`{name}` is mocked")
    path = None if program.catalog.own_modules.owners(name) else program.project.resolve(name, frame.scope.path)
    if path is not None and program.settings.extend_catalog:
        own = program.catalog.own_name(os.path.relpath(path, program.project.tree.root))
        return ModuleValue(path, name, frame) if own is None else External(own)
    if path is not None:
        return ModuleValue(path, name, frame)
    if (content := data_files.imported(name, frame)) is not None:
        return content
    return Unknown(f"`{name}` was not found") if name.startswith(".") else _external(name, frame)


def _external(name: str, frame: Frame) -> External:
    module = frame.scope.module
    if module.language == "python":
        return External(name)
    published = frame.context.program.project.unaliased(name, frame.scope.path)
    return External(published, imported=(frame.scope.path, module.specifiers.get(name, name)))


def import_of(invocation: Invocation, package: str) -> tuple[str, str] | None:
    """The file and the specifier by which the callee came from that JavaScript package. They decide its version."""
    for target, _ in calls.targets(invocation.call, invocation.frame):
        while isinstance(target, External) and target.parent is not None:
            target = target.parent
        if isinstance(target, External) and target.imported and npm.split_package(target.name)[0] == package:
            return target.imported
    return None


def member(module: ModuleValue, key: str) -> Value:
    frame = module.importer
    program = frame.context.program
    found = _exported(module.path, key, frame, set())
    if found is not NOTHING and found is not expressions.CIRCULAR:
        return found
    if frame.scope.module.language == "python":
        submodule = _module(_submodule_name(module.name, key), frame)
        is_own = isinstance(submodule, External) and program.catalog.own_modules.owners(submodule.name)
        if isinstance(submodule, ModuleValue) or is_own:
            return submodule
    if found is NOTHING and program.catalog.is_framework(module.name):
        # A folder that only shares a framework's name, and lacks what is asked of it.
        return members.get(External(module.name), key)
    if key == "default":
        return module
    return Unknown(f"`{key}` {NOT_FOUND} `{module.name}`")


def _exported(path: str, key: str, importer: Frame, seen: set[str]) -> Value:
    if path in seen or importer.context.program.project.tree.is_folder(path):
        return NOTHING
    seen.add(path)
    scope = importer.context.program.scope(path)
    if scope is None or scope.module.damaged:
        importer.context.program.warnings.add(f"{path} {UNPARSED}")
    if scope is None:
        return Unknown(UNREAD)
    frame, exports = importer.context.frame(scope), scope.module.exports
    variable = key if exports is None else exports.get(key)
    is_set_later = exports is None and key in scope.body.locals and bool(scope.writers(key))  # through `global`
    if variable is not None and (variable in scope.index.events or is_set_later):
        return variables.final(variable, frame)
    if exports is not None and scope.module.exports_itself:
        return members.get(variables.final(exports["default"], frame), key)
    return _from_stars(key, frame, seen)


def _from_stars(key: str, frame: Frame, seen: set[str]) -> Value:
    catalog, stars = frame.context.program.catalog, frame.scope.module.star_modules
    for name in reversed(frame.context.program.index.stars_for(frame.scope.path, key) if stars[1:] else stars):
        module = _module(name, frame)
        if isinstance(module, ModuleValue):
            if (found := _exported(module.path, key, frame, seen)) is not NOTHING:
                return found
        elif isinstance(module, External) and catalog.names(f"{module.name}.{key}"):
            return External(f"{module.name}.{key}", module)
    return NOTHING


def unbound(name: str, frame: Frame) -> Value:
    """A name that the file never binds: from a `*` import, well known in a snippet, or the language's own."""
    program = frame.context.program
    if frame.scope.module.exports is None and (found := _from_stars(name, frame, set())) is not NOTHING:
        return found
    return file_paths.own_location(name, frame.scope.path) or External(program.well_known.get(name, f"global.{name}"))
