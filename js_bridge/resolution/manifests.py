"""Reading `package.json`, `tsconfig.json` and `deno.json`."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Mapping

from flake8_agentcap import jsonc
from flake8_agentcap.frontend import FileTree

Manifest = Mapping[str, object]

# Conditions that pick another program than the one that Node runs in production.
_OTHER_PLATFORMS = frozenset(
    {"browser", "bun", "deno", "edge-light", "electron", "react-native", "react-server", "test", "worker", "workerd"}
)


class Manifests:
    def __init__(self, tree: FileTree) -> None:
        self.faults: dict[str, str] = {}
        self._tree = tree
        self._read: dict[str, Manifest | None] = {}

    def read(self, path: str) -> Manifest | None:
        """None where there is no such file. A damaged one is empty, and among the `faults`."""
        if path not in self._read:
            text = self._tree.manifest(path)
            self._read[path] = None if text is None else self._parsed(path, text)
        return self._read[path]

    def _parsed(self, path: str, text: str) -> Manifest:
        try:
            if isinstance(data := jsonc.loads(text), dict):
                return data
            self.faults[path] = "expected a table of keys"
        except (ValueError, RecursionError) as error:
            self.faults[path] = "it holds a merge conflict" if "\n>>>>>>>" in text else str(error)
        return {}


def table(value: object) -> Manifest:
    return value if isinstance(value, dict) else {}


def strings(value: object) -> Iterator[str]:
    """Every string in a value, in order: a path, or lists and tables of them."""
    stack = [value]
    while stack:
        value = stack.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, list | dict):
            stack += reversed(value.values() if isinstance(value, dict) else value)


def chosen(target: object, conditions: Collection[str]) -> list[str]:
    """The branches of a conditional target that are taken. Then a project's own, which often lead to its source."""
    taken: list[str] = []
    others: list[str] = []
    stack = [(target, taken)]
    while stack:
        target, found = stack.pop()
        if isinstance(target, str):
            found.append(target)
        elif isinstance(target, list):
            stack += [(each, found) for each in reversed(target)]
        elif isinstance(target, dict):
            keys = [key for key in reversed(target) if key in conditions or key not in _OTHER_PLATFORMS]
            stack += [(target[key], found if key in conditions else others) for key in keys]
    return taken + others


def mapped(patterns: Manifest, specifier: str, conditions: Collection[str] = ()) -> list[str]:
    """What `paths`, `exports` or `imports` makes of a specifier: an exact key wins, then the longest prefix."""
    if specifier in patterns:
        return chosen(patterns[specifier], conditions)
    matching = (key for key in patterns if "*" in key and specifier.startswith(key.partition("*")[0]))
    for pattern in sorted(matching, key=lambda key: (-key.find("*"), -len(key))):
        prefix, _, suffix = pattern.partition("*")
        if specifier[len(prefix) :].endswith(suffix):
            middle = specifier[len(prefix) : len(specifier) - len(suffix)]
            return [target.replace("*", middle) for target in chosen(patterns[pattern], conditions)]
    return []


def join(folder: str, relative: str) -> str:
    return os.path.normpath(os.path.join(folder, relative.replace("\\", "/")))
