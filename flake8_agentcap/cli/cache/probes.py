"""Notes where import resolution looks, since an import can lead out of the walked tree: into `dist`, say."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from flake8_agentcap.frontend import FileTree, FrontEnd, Resolver

# A project's root, and a manifest that was read or a folder (with its closing separator) that was looked into.
Probe = tuple[str, str]


def watched(front_end: FrontEnd, probes: set[Probe]) -> FrontEnd:
    """The same front end, adding to `probes` as it resolves imports."""
    return cast("FrontEnd", _WatchedFrontEnd(front_end, probes))


class _WatchedFrontEnd:
    def __init__(self, front_end: FrontEnd, probes: set[Probe]) -> None:
        self._front_end, self._probes = front_end, probes

    def __getattr__(self, name: str) -> Any:
        return getattr(self._front_end, name)

    def resolver(self, tree: FileTree) -> Resolver:
        return self._front_end.resolver(_WatchedTree(tree, self._probes))


class _WatchedTree:
    def __init__(self, tree: FileTree, probes: set[Probe]) -> None:
        self.root = tree.root
        self._tree, self._probes = tree, probes

    def is_file(self, path: str) -> bool:
        self._probes.add((self.root, path[: path.rfind(os.sep) + 1]))
        return self._tree.is_file(path)

    def is_folder(self, path: str) -> bool:
        self._probes.add((self.root, path[: path.rfind(os.sep) + 1]))
        return self._tree.is_folder(path)

    def manifest(self, path: str) -> str | None:
        self._probes.add((self.root, path))
        return self._tree.manifest(path)

    def manifests(self, name: str) -> Sequence[str]:
        return self._tree.manifests(name)
