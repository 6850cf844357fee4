"""What the readers of Python's and npm's manifests share."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple, Protocol

from flake8_agentcap.project.ranges import NEWEST, Release, release
from flake8_agentcap.verdict import Place


class Pin(NamedTuple):
    """What a manifest says of one package's version."""

    place: Place
    text: str  # the version or the range, as written
    newest: Release

    def allows(self, specifier: str) -> bool:
        """Whether the newest release that this pin allows meets a PEP 440 specifier."""
        return _meets(self.newest, specifier)


def newest_allows(specifier: str) -> bool:
    """Whether the newest release of all meets a PEP 440 specifier."""
    return _meets(NEWEST, specifier)


@cache
def _meets(version: Release, specifier: str) -> bool:
    from packaging.specifiers import SpecifierSet

    return SpecifierSet(specifier).contains(".".join(map(str, version)))


class Manifest:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.folder, self.name = os.path.split(path)
        self.text = text

    @cached_property
    def data(self) -> dict[str, Any]:
        """The parsed content of a JSON, TOML or YAML manifest. Raises `ValueError`."""
        try:
            if self.name.endswith(".toml"):
                import tomllib

                data: object = tomllib.loads(self.text)
            else:
                data = _load_yaml(self.text) if self.name.endswith(".yaml") else json.loads(self.text)
        except RecursionError:
            raise ValueError("nested too deeply") from None
        if not isinstance(data, dict):
            raise ValueError("expected a table of keys")
        return data

    def table(self, *keys: str) -> dict[str, Any]:
        """The table at those keys; empty where there is none."""
        table: Any = self.data
        for key in keys:
            table = table.get(key)
            if not isinstance(table, dict):
                return {}
        return dict(table)

    def place(self, offset: int, width: int) -> Place:
        offset = max(offset, 0)
        line_start = self.text.rfind("\n", 0, offset) + 1
        return Place(self.path, self.text.count("\n", 0, offset) + 1, offset - line_start + 1, width=max(width, 1))

    def locked(self, matches: Iterable[re.Match[str]]) -> Iterator[Pin]:
        """A pin for each match whose group `version` is one."""
        for found in matches:
            if (version := release(text := found["version"])) is not None:
                yield Pin(self.place(found.start("version"), len(text)), text, version)

    def relative(self, folder: str) -> str:
        """A folder as a lock file names a member of its workspace."""
        return os.path.relpath(folder, self.folder).replace(os.sep, "/")


class Wanted(NamedTuple):
    """A question for a lock file."""

    package: str
    member: str  # the folder of the package of a workspace that asks
    declared: Pin | None  # the range in that folder's manifest


class Library(Protocol):
    """The project's manifests, each read once."""

    def read(self, path: str) -> Manifest | None: ...

    def upwards(self, folder: str) -> Iterator[str]: ...


class LockFormat(NamedTuple):
    signature: str  # text that every such file holds
    pins: Callable[[Manifest, Wanted], Iterable[Pin]]
    is_json: bool = False


def choose(pins: Iterable[Pin], declared: Pin | None = None) -> Pin | None:
    """Of several versions of one package, the newest; but a limit counts before none, and the declared range holds."""
    ceiling = declared.newest if declared else NEWEST
    return max(pins, key=lambda pin: (pin.newest != NEWEST, pin.newest <= ceiling, pin.newest), default=None)


def _load_yaml(text: str) -> object:
    import yaml

    try:
        return yaml.load(text, yaml.BaseLoader) or {}  # Every scalar stays text: `4.10` is no float.
    except yaml.YAMLError:
        raise ValueError("not valid YAML") from None
