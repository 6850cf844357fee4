"""Which modules and words belong to a framework. It reads only the files' headers, so that most checks stay cheap."""

import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache, cached_property
from typing import Any

from flake8_agentcap.catalog import patterns
from flake8_agentcap.settings import SettingsError
from flake8_agentcap.source import decoded

_WORD = re.compile(r"[\w$]+\*?")
FOLDER = os.path.dirname(__file__)


def built_in(language: str) -> list[str]:
    folder = os.path.join(FOLDER, language)
    return [os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name.endswith(".toml")]


def read_toml(path: str, *, header_only: bool = False) -> dict[str, Any]:
    try:
        with open(path, "rb") as file:
            data = file.read()
        text = decoded(data, "strict")
        return tomllib.loads(text.partition("\n[")[0] if header_only else text)
    except (OSError, ValueError, RecursionError) as error:
        raise SettingsError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


class Triggers:
    def __init__(self, headers: Iterable[Mapping[str, Any]]) -> None:
        self._modules: list[tuple[str, str]] = []
        self._marks: list[tuple[str, list[str]]] = []
        self._owners: dict[str, frozenset[str]] = {}
        self.packages: set[str] = set()
        for header in headers:
            self._modules += [(module, header["name"]) for module in _listed(header.get("modules", ()))]
            self._marks += [(header["name"], _WORD.findall(mark)) for mark in _listed(header.get("marks", ()))]
            self.packages.add(header.get("package", ""))
        self._starts = tuple(module.rstrip("*") for module, _ in self._modules)

    @property
    def words(self) -> set[str]:
        """Those of all the signs of frameworks. One that ends in `*` stands for any word that starts so."""
        return {word for _, words in self._signs for word in words}

    @cached_property
    def _signs(self) -> list[tuple[str, list[str]]]:
        return [*((name, _WORD.findall(module)) for module, name in self._modules), *self._marks]

    def among(self, present: Set[str]) -> Iterator[tuple[str, list[str]]]:
        """Each framework that may be named where these words are, with the words that would name it."""
        for name, words in self._signs:
            whole = [word for word in words if not word.endswith("*")]
            if all(word in present for word in whole):
                starts = tuple(word[:-1] for word in words if word.endswith("*"))
                endings = ([word] for word in present if word.startswith(starts)) if starts else [[]]
                yield from ((name, [*whole, *ending]) for ending in endings)

    def marked_by(self, present: Set[str]) -> frozenset[str]:
        """The frameworks whose use the words suggest, whatever is imported."""
        return frozenset(name for name, words in self._marks if all(word in present for word in words))

    def owners(self, name: str) -> frozenset[str]:
        """The frameworks that a module, or a name within one, belongs to."""
        if not name.startswith(self._starts):
            return frozenset()
        if name not in self._owners:
            self._owners[name] = frozenset(owner for module, owner in self._modules if is_within(name, module))
        return self._owners[name]

    def named_in(self, text: str) -> bool:
        """A loose test, for a file whose imports cannot be read."""
        names = "|".join(re.escape(start.rpartition(".")[2]) for start in self._starts)
        imported = re.search(rf"""(?:from|import|require)\b[^\n]{{0,200}}?[\s"'`.](?:{names})(?![a-zA-Z])""", text)
        return imported is not None or any(".".join(words) in text for _, words in self._marks)


def _listed(value: Any) -> Sequence[Any]:
    return value if isinstance(value, list | tuple) else [value]


def is_within(name: str, module: str) -> bool:
    if module.endswith("*"):
        return name.startswith(module[:-1])
    return name.startswith(module) and name[len(module) : len(module) + 1] in ("", ".", "/", "(")


@cache
def _built_in_headers(language: str) -> list[dict[str, Any]]:
    return [read_toml(path, header_only=True) for path in built_in(language)]


def triggers_for(language: str, extensions: Sequence[str]) -> Triggers:
    return Triggers([*_built_in_headers(language), *_own_headers(language, extensions)])


def _own_headers(language: str, extensions: Sequence[str]) -> Iterator[dict[str, Any]]:
    """A relative import does not spell a wrapper's module, so the names that it exports mark a file as well."""
    for document in map(read_toml, extensions):
        if document["language"] == language:
            tables = (table for kind in ("entry", "tool", "model") for table in _listed(document.get(kind, [])))
            names = (
                name for table in tables for call in _listed(table.get("calls", [])) for name in patterns.expanded(call)
            )
            words = {word for name in names if (word := patterns.exported_name(name))}
            yield document | {"marks": [*_listed(document.get("marks", [])), *sorted(words)]}
