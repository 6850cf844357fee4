"""The project's own packages, and the files that their manifests point to."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from flake8_agentcap.frontend import FileTree
from js_bridge.resolution.manifests import Manifest, join, mapped, read_manifest, strings, table

_BUILD_FOLDERS = frozenset({"build", "cjs", "dist", "es", "esm", "lib", "out", "types"})


class Package(NamedTuple):
    folder: str
    manifest: Manifest

    def exported(self, subpath: str) -> Iterator[str]:
        """The paths to try for `name/subpath`, or for the package itself."""
        exports = self.manifest.get("exports")
        has_subpaths = any(key.startswith(".") for key in table(exports))
        targets = mapped(table(exports) if has_subpaths else {".": exports}, f"./{subpath}" if subpath else ".")
        if not subpath:
            targets += strings([self.manifest.get(key) for key in ("source", "module", "main", "types")])
        return self.sources([*targets, subpath or "index", f"src/{subpath or 'index'}"])

    def sources(self, targets: list[str]) -> Iterator[str]:
        """Each target, after the source that it was probably built from: a build is often absent, or minified."""
        for target in targets:
            steps = os.path.normpath(target).split(os.sep)
            built = 0
            while built < len(steps) - 1 and steps[built] in _BUILD_FOLDERS:
                built += 1
            if built and steps[0] == "lib":  # as often the source itself
                yield join(self.folder, target)
            if built:
                rest = "/".join(steps[built:])
                stem = rest.rpartition(".")[0] if rest.endswith((".js", ".mjs", ".cjs")) else rest
                yield join(self.folder, stem if stem.startswith("src/") else f"src/{stem}")
            yield join(self.folder, target)


class Packages:
    def __init__(self, tree: FileTree) -> None:
        self._tree = tree
        self.at = cache(self._at)

    def _at(self, folder: str) -> Package | None:
        manifest = read_manifest(self._tree, os.path.join(folder, "package.json"))
        return None if manifest is None else Package(folder, manifest)

    def around(self, folder: str) -> Package | None:
        return next(filter(None, map(self.at, folders_above(self._tree, folder))), None)

    def named(self, name: str, folder: str) -> Package | None:
        """The workspace package that a file in the folder gets by that name."""
        candidates = self._by_name.get(name)
        if not candidates:
            return None
        own = self.around(folder)
        if own is not None:
            wanted = _requirement(own, name)
            if wanted.startswith(("file:", "link:")):
                return self.at(join(own.folder, wanted.partition(":")[2]))
            # An example that is named after the framework it shows still gets the real one.
            if own in candidates:
                return own if "exports" in own.manifest and not wanted else None
        nearest = max(candidates, key=lambda package: len(os.path.commonpath([package.folder, folder])))
        if own is not None and not _accepts(_requirement(own, name), nearest):
            return None
        return None if _requirement(nearest, name) else nearest

    @cached_property
    def _by_name(self) -> dict[str, list[Package]]:
        found: dict[str, list[Package]] = {}
        for path in sorted(self._tree.manifests("package.json")):
            package = self.at(os.path.dirname(path))
            if package is not None and isinstance(name := package.manifest.get("name"), str):
                found.setdefault(name, []).append(package)
        return found


def _requirement(package: Package, name: str) -> str:
    for section in ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies"):
        if isinstance(wanted := table(package.manifest.get(section)).get(name), str):
            return wanted
    return ""


def _accepts(requirement: str, package: Package) -> bool:
    """A requirement of another major release than the workspace has is met from the registry."""
    major = requirement.lstrip("^~=v").partition(".")[0]
    return not major.isdigit() or major == str(package.manifest.get("version")).partition(".")[0]


def folders_above(tree: FileTree, folder: str) -> Iterator[str]:
    """The folder and its parents, up to the project's root."""
    while True:
        yield folder
        parent = os.path.dirname(folder)
        if folder in (tree.root, parent):
            return
        folder = parent
