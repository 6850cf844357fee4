"""The `paths` and `baseUrl` of `tsconfig.json` and `jsconfig.json`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from flake8_agentcap.frontend import FileTree
from js_bridge.resolution.manifests import Manifest, join, mapped, read_manifest, strings, table
from js_bridge.resolution.packages import Packages, folders_above
from js_bridge.specifiers import split_package

_LONGEST_EXTENDS_CHAIN = 32


class Aliases(NamedTuple):
    folder: str = ""  # of the config that the compiler is given
    base_url: str | None = None
    paths: Manifest | None = None
    paths_folder: str = ""  # of the config that wrote `paths`

    def candidates(self, specifier: str) -> Iterator[str]:
        base_url = self.base_url and self._path(self.folder, self.base_url)
        for target in mapped(self.paths or {}, specifier):
            yield self._path(base_url or self.paths_folder, target)
        if base_url:
            yield join(base_url, specifier)

    def _path(self, folder: str, written: str) -> str:
        return join(folder, written.replace("${configDir}", self.folder))


class Configs:
    def __init__(self, tree: FileTree, packages: Packages) -> None:
        self._tree = tree
        self._packages = packages
        self._merged: dict[str, Aliases] = {}
        self._read = cache(lambda path: read_manifest(tree, path))
        self.aliases_for = cache(self._aliases_for)

    def _aliases_for(self, folder: str) -> list[Aliases]:
        """Those of the nearest config, then those of the configs that it refers to, as Vite's templates do."""
        for above in folders_above(self._tree, folder):
            for name in ("tsconfig.json", "jsconfig.json"):
                path = os.path.join(above, name)
                if (config := self._read(path)) is not None:
                    references = [self._locate(above, each) for each in strings(config.get("references"))]
                    # A reference to another package's folder says nothing about this file.
                    covering = [each for each in references if each and _is_within(folder, os.path.dirname(each))]
                    return [self._merge(each, 0) for each in (path, *covering)]
        return []

    def _merge(self, path: str, depth: int) -> Aliases:
        if path in self._merged:
            return self._merged[path]
        folder = os.path.dirname(path)
        aliases = self._merged[path] = Aliases(folder)  # what a cycle of `extends` finds
        config = self._read(path) or {}
        for extended in strings(config.get("extends")) if depth < _LONGEST_EXTENDS_CHAIN else ():
            if (base_path := self._locate_base(folder, extended)) is not None:
                base = self._merge(base_path, depth + 1)
                aliases = aliases._replace(base_url=base.base_url or aliases.base_url)
                if base.paths is not None:
                    aliases = aliases._replace(paths=base.paths, paths_folder=base.paths_folder)
        options = table(config.get("compilerOptions"))
        if isinstance(base_url := options.get("baseUrl"), str):
            aliases = aliases._replace(base_url=base_url if "${configDir}" in base_url else join(folder, base_url))
        if "paths" in options:
            aliases = aliases._replace(paths=table(options["paths"]), paths_folder=folder)
        self._merged[path] = aliases
        return aliases

    def _locate_base(self, folder: str, written: str) -> str | None:
        if written.startswith(".") or os.path.isabs(written):
            return self._locate(folder, written)
        name, subpath = split_package(written)
        package = self._packages.named(name, folder)
        return None if package is None else self._locate(package.folder, subpath)

    def _locate(self, folder: str, written: str) -> str | None:
        path = join(folder, written)
        candidates = [path] if path.endswith(".json") else [f"{path}.json", os.path.join(path, "tsconfig.json")]
        return next((each for each in candidates if self._read(each) is not None), None)


def _is_within(folder: str, parent: str) -> bool:
    return os.path.join(folder, "").startswith(os.path.join(parent, ""))
