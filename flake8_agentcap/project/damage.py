"""The manifests that cannot be read, among those that decide some files' imports and versions."""

import os
from collections.abc import Iterable, Iterator, Sequence

from flake8_agentcap.frontend import FrontEnd
from flake8_agentcap.project.files import Walker
from flake8_agentcap.project.roots import project_root
from flake8_agentcap.project.tree import Tree


def damage(front_ends: Iterable[FrontEnd], walker: Walker, paths: Sequence[str]) -> list[str]:
    """A warning for each. One can hide the very imports that make a file worth checking, so no report would name it."""
    return sorted({warning for front_end in front_ends for warning in _in_language(front_end, walker, paths)})


def _in_language(front_end: FrontEnd, walker: Walker, paths: Sequence[str]) -> Iterator[str]:
    from flake8_agentcap.project.versions import Versions

    one_a_folder = {path.rpartition(os.sep)[0]: path for path in paths if path.endswith(front_end.suffixes)}
    by_root: dict[str, list[str]] = {}
    cwd = os.getcwd()
    for path in one_a_folder.values():
        by_root.setdefault(project_root(path, cwd), []).append(path)
    for root, within in by_root.items():
        tree = Tree(root, front_end.suffixes, walker)
        versions, resolver = Versions(tree), front_end.resolver(tree)
        for path in within:
            yield from versions.warnings_for(front_end.language, path)
            yield from resolver.warnings(path)
