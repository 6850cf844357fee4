"""The project's own packages, and the files that their manifests point to."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator
from functools import cache, cached_property
from itertools import islice
from string import digits
from typing import NamedTuple

from flake8_agentcap.frontend import FileTree
from flake8_agentcap.npm import published
from js_bridge.resolution.manifests import Manifest, Manifests, join, mapped, strings, table

_SECTIONS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_BUILD_FOLDERS = frozenset({"build", "cjs", "dist", "es", "esm", "lib", "out", "types"})


class Package(NamedTuple):
    folder: str
    manifest: Manifest

    def exports(self, subpath: str, conditions: Collection[str]) -> list[str]:
        """What `exports` gives for `name/subpath`, or for the package itself."""
        exports = self.manifest.get("exports")
        has_subpaths = any(key.startswith(".") for key in table(exports))
        return mapped(
            table(exports) if has_subpaths else {".": exports}, f"./{subpath}" if subpath else ".", conditions
        )

    def exported(self, subpath: str, conditions: Collection[str]) -> Iterator[str]:
        """The paths to try for it."""
        targets = self.exports(subpath, conditions)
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
    def __init__(self, tree: FileTree, manifests: Manifests) -> None:
        self._tree, self._manifests = tree, manifests
        self.at = cache(self._at)
        self.around = cache(self._around)
        self.aliases_in = cache(self._aliases_in)

    def _at(self, folder: str) -> Package | None:
        manifest = self._manifests.read(os.path.join(folder, "package.json"))
        return None if manifest is None else Package(folder, manifest)

    def _around(self, folder: str) -> Package | None:
        return next(filter(None, map(self.at, folders_above(self._tree, folder))), None)

    def _aliases_in(self, folder: str) -> dict[str, str]:
        """For a file in the folder, the packages that are installed under another name: `"x": "npm:ai@5"`."""
        parent = next(islice(folders_above(self._tree, folder), 1, None), None)
        inherited = {} if parent is None else self.aliases_in(parent)
        if (package := self.at(folder)) is None:
            return inherited
        own = {name: text for section in _SECTIONS[::-1] for name, text in table(package.manifest.get(section)).items()}
        found = {name: published(text) for name, text in own.items() if isinstance(text, str)}
        kept = {name: target for name, target in inherited.items() if name not in own}
        # Yarn's `npm:5.0.0` is a version, and no alias.
        return kept | {
            name: target.package for name, target in found.items() if target and target.package[0] not in digits
        }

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
    for section in _SECTIONS:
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
