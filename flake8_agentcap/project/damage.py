"""The manifests that cannot be read, among those that decide some files' imports and versions."""

import os
from collections.abc import Iterable, Iterator

from flake8_agentcap.frontend import FrontEnd
from flake8_agentcap.project.files import Walker
from flake8_agentcap.project.roots import project_root
from flake8_agentcap.project.tree import Tree


def damage(front_end: FrontEnd, walker: Walker, paths: Iterable[str]) -> Iterator[str]:
    """A warning for each, perhaps several times."""
    by_root: dict[str, list[str]] = {}
    cwd = os.getcwd()
    for path in paths:
        by_root.setdefault(project_root(path, cwd), []).append(path)
    for root, within in by_root.items():
        from flake8_agentcap.project.versions import Versions

        tree = Tree(root, front_end.suffixes, walker)
        versions, resolver = Versions(tree), front_end.resolver(tree)
        for path in within:
            yield from versions.warnings_for(front_end.language, path)
            yield from resolver.warnings(path)
