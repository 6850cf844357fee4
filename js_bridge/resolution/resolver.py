"""Resolves specifiers as Node, TypeScript and the common bundlers do, but only to the project's own source."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from flake8_agentcap.frontend import FileTree
from flake8_agentcap.npm import split_package
from js_bridge.resolution.import_maps import ImportMaps
from js_bridge.resolution.manifests import Manifests, join, mapped, table
from js_bridge.resolution.packages import Packages
from js_bridge.resolution.tsconfig import Config, Configs
from js_bridge.specifiers import plain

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
_CONDITIONS = ("source", "types", "node", "node-addons", "module-sync", "default")
_ES_MODULE = re.compile(r"^[ \t]*(?:import|export)\b(?!\s*\()", re.MULTILINE)

_DECLARE_ALIASES = ("package.json", "deno.json", "deno.jsonc")


class _Importer(NamedTuple):
    """All about a file that decides where its imports lead. Most files of a folder share it."""

    folder: str
    configs: tuple[Config, ...]
    loader: str  # the condition "import" or "require"

    @property
    def conditions(self) -> set[str]:
        return {*_CONDITIONS, self.loader, *(name for config in self.configs for name in config.conditions)}


class ModuleResolver:
    def __init__(self, tree: FileTree) -> None:
        self._tree = tree
        self._manifests = Manifests(tree)
        self._packages = Packages(tree, self._manifests)
        self._configs = Configs(tree, self._manifests, self._packages)
        self._import_maps = ImportMaps(tree, self._manifests)
        self._importer = cache(self._describe)
        self._resolve_from = cache(self._first_match)
        self._module_at = cache(self._file_or_folder)
        self._unaliased = cache(self._behind_alias)

    def resolve(self, module: str, importer: str) -> str | None:
        described = self._importer(importer)
        found = self._resolve_from(module, described)
        if found and importer.endswith(".js") and not module.startswith("."):
            required = self._resolve_from(module, described._replace(loader="require"))
            if required != found and not _ES_MODULE.search(self._tree.source(importer)):
                return required
        return found

    def resolve_data(self, module: str, importer: str) -> str | None:
        suffix = "" if "." in module.rpartition("/")[2] else ".json"  # `require` adds it
        if "\0" in module or (suffix and not module.startswith(".")):
            return None
        candidates = (path + suffix for path in self._candidates(module, self._importer(importer)))
        return next(filter(self._tree.is_file, candidates), None)

    def aliases(self) -> Iterator[tuple[str, str]]:
        for path in (path for name in _DECLARE_ALIASES for path in self._tree.manifests(name)):
            folder = os.path.dirname(path)
            declared = [*self._packages.aliases_in(folder), *self._import_maps.entries_for(folder)]
            own = table(table(self._manifests.read(path)).get("imports"))
            for name in [*declared, *own]:
                yield name, self.unaliased(name, path)

    def unaliased(self, module: str, importer: str) -> str:
        return module if module.startswith(".") else self._unaliased(module, self._importer(importer))

    def warnings(self, importer: str) -> list[str]:
        self._configs.around(folder := os.path.dirname(importer))
        self._import_maps.entries_for(folder)
        return [
            f"{path}: cannot be read, so the imports that it maps are not followed: {fault}"
            for path, fault in self._manifests.faults.items()
            if os.path.basename(path) not in ("package.json", "deno.json", "deno.jsonc")  # versions warn of these
        ]

    def _describe(self, path: str) -> _Importer:
        loader = "require" if path.endswith((".cjs", ".cts")) else "import"
        return _Importer(os.path.dirname(path), self._configs.for_file(path), loader)

    def _behind_alias(self, module: str, importer: _Importer) -> str:
        if (target := self._import_maps.mapped(module, importer.folder)) is not None:
            return module if os.path.isabs(target) else plain(target)
        if module.startswith("#"):
            module = next((each for each in self._own_imports(module, importer)[:1] if each[:1] != "."), module)
        name, _ = split_package(module)
        return self._packages.aliases_in(importer.folder).get(name, name) + module[len(name) :]

    def _own_imports(self, module: str, importer: _Importer) -> list[str]:
        own = self._packages.around(importer.folder)
        return mapped(table(own.manifest.get("imports")), module, importer.conditions) if own else []

    def _first_match(self, module: str, importer: _Importer) -> str | None:
        if not module or "\0" in module:
            return None
        return next(filter(None, map(self._module_at, self._candidates(module, importer))), None)

    def _candidates(self, module: str, importer: _Importer) -> Iterator[str]:
        folder = importer.folder
        first, _, rest = module.partition("/")
        if first in (".", ".."):
            names_folder = module.rpartition("/")[2] in ("", ".", "..")
            yield join(folder, module) + (os.sep if names_folder else "")
            return
        if not first or ":" in first:  # an absolute path or a URL
            return
        if (target := self._import_maps.mapped(module, folder)) is not None:
            yield from [os.path.normpath(target)] if os.path.isabs(target) else []
            return
        for config in importer.configs:
            yield from config.candidates(module)
        own = self._packages.around(folder)
        if first in _CONVENTIONS:
            for base in _CONVENTIONS[first]:
                yield join(own.folder if own else self._tree.root, f"{base}/{rest}")
        elif own is not None and module.startswith("#"):
            for target in self._own_imports(module, importer):
                yield from own.sources([target]) if target.startswith(".") else self._in_workspace(target, importer)
        else:
            yield from self._in_workspace(module, importer)

    def _in_workspace(self, module: str, importer: _Importer) -> Iterator[str]:
        name, subpath = split_package(module)
        if name in self._packages.aliases_in(importer.folder):
            return
        if (package := self._packages.named(name, importer.folder)) is not None:
            yield from package.exported(subpath, importer.conditions)

    def _file_or_folder(self, path: str) -> str | None:
        if f"{os.sep}node_modules{os.sep}" in path.removeprefix(self._tree.root):
            return None
        if not path.endswith(os.sep) and (found := self._file(path)):
            return found
        folder = os.path.normpath(path)
        if not self._tree.is_folder(folder):
            return None
        package = self._packages.at(folder)
        for entry in package.exported("", (*_CONDITIONS, "import")) if package else [os.path.join(folder, "index")]:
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
