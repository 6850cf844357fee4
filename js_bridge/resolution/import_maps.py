"""The import maps of `deno.json`."""

from __future__ import annotations

import os
from functools import cache

from flake8_agentcap.frontend import FileTree
from js_bridge.resolution.manifests import Manifests, join, table
from js_bridge.resolution.packages import folders_above


class ImportMaps:
    def __init__(self, tree: FileTree, manifests: Manifests) -> None:
        self._tree, self._read = tree, manifests.read
        self.entries_for = cache(self._entries_for)

    def mapped(self, specifier: str, folder: str) -> str | None:
        """Another specifier, or an absolute path. An exact key wins, then the longest that is a folder of it."""
        entries = self.entries_for(folder)
        key = specifier if entries else ""
        while key:
            if (target := entries.get(key)) is not None:
                return target + specifier[len(key) :]
            key = key.rpartition("/")[0]
        return None

    def _entries_for(self, folder: str) -> dict[str, str]:
        """A member of a workspace has the root's entries too. Neither keys nor targets end with a slash."""
        above = list(folders_above(self._tree, folder))
        entries = self.entries_for(above[1]) if above[1:] else {}
        config = self._read(os.path.join(folder, "deno.json")) or self._read(os.path.join(folder, "deno.jsonc"))
        if not config:
            return entries
        if "imports" not in config and isinstance(external := config.get("importMap"), str):
            path = join(folder, external)
            config, folder = self._read(path) or {}, os.path.dirname(path)
        own = {
            key.rstrip("/"): join(folder, target) if target.startswith(".") else target.rstrip("/")
            for key, target in table(config.get("imports")).items()
            if isinstance(target, str)
        }
        return entries | own
