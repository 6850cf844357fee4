"""Resolves specifiers as Node, TypeScript and the common bundlers do, but only to the project's own source."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache

from flake8_agentcap.frontend import FileTree
from js_bridge.resolution.manifests import join, mapped, table
from js_bridge.resolution.packages import Packages
from js_bridge.resolution.tsconfig import Configs
from js_bridge.specifiers import split_package

_IMPLIED_SUFFIXES = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".vue")
_SUFFIXES = (*_IMPLIED_SUFFIXES, ".svelte")
_COMPILED_FROM = {".js": (".ts", ".tsx", ".js", ".jsx"), ".jsx": (".tsx",), ".mjs": (".mts",), ".cjs": (".cts",)}
_DECLARATIONS = (".d.ts", ".d.mts", ".d.cts")
# Aliases that frameworks set up with no config in the repository, and the folders that they may stand for.
_CONVENTIONS = {
    "$lib": ("src/lib",),
    "@": ("src", ".", "app"),
    "~": ("src", ".", "app"),
    "@@": (".",),
    "~~": (".",),
}


class ModuleResolver:
    def __init__(self, tree: FileTree) -> None:
        self._tree = tree
        self._packages = Packages(tree)
        self._configs = Configs(tree, self._packages)
        self._resolve_from = cache(self._first_match)
        self._module_at = cache(self._file_or_folder)

    def resolve(self, module: str, importer: str) -> str | None:
        return self._resolve_from(module, os.path.dirname(importer))

    def _first_match(self, module: str, folder: str) -> str | None:
        if not module or "\0" in module:
            return None
        return next(filter(None, map(self._module_at, self._candidates(module, folder))), None)

    def _candidates(self, module: str, folder: str) -> Iterator[str]:
        first, _, rest = module.partition("/")
        if first in (".", ".."):
            names_folder = module.rpartition("/")[2] in ("", ".", "..")
            yield join(folder, module) + (os.sep if names_folder else "")
            return
        if not first or ":" in first:  # an absolute path or a URL
            return
        for aliases in self._configs.aliases_for(folder):
            yield from aliases.candidates(module)
        if first in _CONVENTIONS:
            own = self._packages.around(folder)
            for base in _CONVENTIONS[first]:
                yield join(own.folder if own else self._tree.root, f"{base}/{rest}")
        elif module.startswith("#"):
            if (own := self._packages.around(folder)) is not None:
                for target in mapped(table(own.manifest.get("imports")), module):
                    yield from own.sources([target]) if target.startswith(".") else self._in_workspace(target, folder)
        else:
            yield from self._in_workspace(module, folder)

    def _in_workspace(self, module: str, folder: str) -> Iterator[str]:
        name, subpath = split_package(module)
        if (package := self._packages.named(name, folder)) is not None:
            yield from package.exported(subpath)

    def _file_or_folder(self, path: str) -> str | None:
        if f"{os.sep}node_modules{os.sep}" in path.removeprefix(self._tree.root):
            return None
        if not path.endswith(os.sep) and (found := self._file(path)):
            return found
        folder = os.path.normpath(path)
        if not self._tree.is_folder(folder):
            return None
        package = self._packages.at(folder)
        for entry in package.exported("") if package else [os.path.join(folder, "index")]:
            if found := self._file(entry) or self._file(os.path.join(entry, "index")):
                return found
        return None

    def _file(self, path: str) -> str | None:
        if path.endswith(_DECLARATIONS):
            return None
        stem, suffix = os.path.splitext(path)
        candidates = [stem + source for source in _COMPILED_FROM.get(suffix, ())]
        if suffix in _SUFFIXES:
            candidates.append(path)
        candidates += [path + implied for implied in _IMPLIED_SUFFIXES]
        return next(filter(self._tree.is_file, candidates), None)
