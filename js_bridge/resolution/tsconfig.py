"""Which `tsconfig.json` or `jsconfig.json` holds for a file, and what it says of imports."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from flake8_agentcap.frontend import FileTree
from flake8_agentcap.npm import split_package
from js_bridge.resolution.manifests import Manifests, join, mapped, strings, table
from js_bridge.resolution.packages import Packages, folders_above

_LONGEST_EXTENDS_CHAIN = 32
_CONDITIONS = ("node", "require", "types", "default")  # by which the compiler looks for a base config


class _Setting(NamedTuple):
    value: object
    folder: str  # of the config that wrote it


@dataclass(eq=False)
class Config:
    """A config with all that it inherits."""

    folder: str
    settings: dict[str, _Setting]

    def candidates(self, specifier: str) -> Iterator[str]:
        if (paths := self.settings.get("paths")) is not None:
            for target in mapped(table(paths.value), specifier):
                yield self._path(self._base_url or paths.folder, target)
        if self._base_url:
            yield join(self._base_url, specifier)

    @property
    def conditions(self) -> Iterator[str]:
        return strings(self.settings.get("customConditions", (None,))[0])

    def includes(self, path: str) -> bool:
        return path in self._files or bool(
            self._included.match(path := _posix(path)) and not self._excluded.match(path)
        )

    @cached_property
    def _base_url(self) -> str | None:
        return next(self._paths("baseUrl"), None)

    @cached_property
    def _files(self) -> set[str]:
        return set(self._paths("files"))

    @cached_property
    def _included(self) -> re.Pattern[str]:
        lists_files = "include" in self.settings or "files" in self.settings
        return _globs(list(self._paths("include")) if lists_files else [self.folder])

    @cached_property
    def _excluded(self) -> re.Pattern[str]:
        return _globs(list(self._paths("exclude")))

    def _paths(self, key: str) -> Iterator[str]:
        value, folder = self.settings.get(key, (None, ""))
        return (self._path(folder, written) for written in strings(value))

    def _path(self, folder: str, written: str) -> str:
        return join(folder, written.replace("${configDir}", self.folder))


class Configs:
    def __init__(self, tree: FileTree, manifests: Manifests, packages: Packages) -> None:
        self._tree, self._read, self._packages = tree, manifests.read, packages
        self._merged: dict[str, Config] = {}
        self.around = cache(self._around)

    def for_file(self, path: str) -> tuple[Config, ...]:
        """The referenced configs that include the file, as in Vite's templates, and then the nearest."""
        around = self.around(os.path.dirname(path))
        if len(around) < 2:
            return around
        including = [config for config in around[1:] if config.includes(path)]
        if not including and not around[0].includes(path):
            # A bundler may still apply the aliases, which are no guess if only one config beside the nearest has any.
            beside = [
                config for config in around[1:] if config.folder == around[0].folder and "paths" in config.settings
            ]
            return (around[0], *beside) if len(beside) == 1 else around[:1]
        return (*including, around[0])

    def _around(self, folder: str) -> tuple[Config, ...]:
        """The nearest config, then those that it refers to."""
        for above in folders_above(self._tree, folder):
            for name in ("tsconfig.json", "jsconfig.json"):
                if self._read(path := os.path.join(above, name)) is not None:
                    return self._with_references(path) if above == folder else self.around(above)
        return ()

    def _with_references(self, nearest: str) -> tuple[Config, ...]:
        found = [nearest]
        for path in found:
            for written in strings((self._read(path) or {}).get("references")):
                # Another folder's `tsconfig.json` is the nearest to the files that it includes.
                other = self._locate(os.path.dirname(path), written)
                if other and other not in found and os.path.basename(other) != "tsconfig.json":
                    found.append(other)
        return tuple(self._merge(path, 0) for path in found)

    def _merge(self, path: str, depth: int) -> Config:
        if path in self._merged:
            return self._merged[path]
        folder, written = os.path.dirname(path), self._read(path) or {}
        config = self._merged[path] = Config(folder, {})  # what a cycle of `extends` finds
        for extended in strings(written.get("extends")) if depth < _LONGEST_EXTENDS_CHAIN else ():
            if (base := self._locate_base(folder, extended)) is not None:
                config.settings |= self._merge(base, depth + 1).settings
        own = {key: written[key] for key in ("files", "include", "exclude") if key in written}
        own |= table(written.get("compilerOptions"))
        config.settings |= {key: _Setting(value, folder) for key, value in own.items()}
        return config

    def _locate_base(self, folder: str, written: str) -> str | None:
        if written.startswith(".") or os.path.isabs(written):
            return self._locate(folder, written)
        name, subpath = split_package(written)
        if (package := self._packages.named(name, folder)) is None:
            return None
        own = [] if subpath else strings(package.manifest.get("tsconfig"))
        targets = (*package.exports(subpath, _CONDITIONS), *own, subpath)
        return next(filter(None, (self._locate(package.folder, target) for target in targets)), None)

    def _locate(self, folder: str, written: str) -> str | None:
        path = join(folder, written)
        candidates = [path] if path.endswith(".json") else [f"{path}.json", os.path.join(path, "tsconfig.json")]
        return next((each for each in candidates if self._read(each) is not None), None)


def _posix(path: str) -> str:
    return path.replace(os.sep, "/")


def _globs(globs: list[str]) -> re.Pattern[str]:
    """Each stands for the files that it matches, and for those in the folders that it matches."""
    escaped = "|".join(re.escape(_posix(glob)) for glob in globs)
    pattern = re.sub(r"(?:\\\*\\\*/)+|(?:\\\*)+|\\\?", _wildcard, escaped)
    return re.compile(f"(?:{pattern})(?:/|$)" if globs else "(?!)")


def _wildcard(found: re.Match[str]) -> str:
    return {"/": "(?:[^/]*/)*", "*": "[^/]*", "?": "[^/]"}[found[0][-1]]
