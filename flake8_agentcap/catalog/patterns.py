"""Patterns over the names by which external things are reached, such as `openai.OpenAI().chat.completions.create`.

`{a,b}` is a choice, `*` any part of one name, `.**.` any path within a package, and `...` any members and calls.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Generic, TypeVar

T = TypeVar("T")

_CHOICE = re.compile(r"\{([^{}]*)\}")
_WILDCARDS = {".**.": r"(?:[./][\w./-]+)?\.", "...": r"(?:\..+)?\.", "*": r"[\w-]*"}
_PIECES = re.compile(r"(\.\*\*\.|\.\.\.|\*)")


def expanded(pattern: str) -> Iterator[str]:
    if (choice := _CHOICE.search(pattern)) is None:
        yield pattern
        return
    for option in choice[1].split(","):
        yield from expanded(pattern[: choice.start()] + option.strip() + pattern[choice.end() :])


@cache
def _forms(pattern: str) -> tuple[str, ...]:
    return tuple(expanded(pattern))


def last_name(name: str) -> str:
    return name.rpartition(".")[2].removesuffix("()")


def exported_name(name: str) -> str:
    """What a file has to import to reach the name: `Client` for `acme.Client().run`. Empty for a wildcard."""
    word = last_name(name.partition("(")[0])
    return "" if "*" in word else word


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile("".join(_WILDCARDS.get(piece) or re.escape(piece) for piece in _PIECES.split(pattern)))


def matches(patterns: Iterable[str], name: str) -> bool:
    return any(_compiled(form).fullmatch(name) for pattern in patterns for form in _forms(pattern))


class Table(Generic[T]):
    """Finds what is filed under the patterns that match a name."""

    def __init__(
        self, rows: Iterable[tuple[Iterable[str], T]], besides: Callable[[T], Iterable[str]] = lambda _: ()
    ) -> None:
        self._besides = besides
        self._rows: dict[str, list[tuple[str, T]]] = {}
        self._found: dict[str, list[T]] = {}
        for patterns, item in rows:
            for form in (form for pattern in patterns for form in expanded(pattern)):
                last = last_name(form)
                self._rows.setdefault("*" if "*" in last else last, []).append((form, item))

    def has_last_name(self, name: str) -> bool:
        return name in self._rows

    def named(self, name: str) -> list[T]:
        return [item for _, item in self._rows.get(name, ())]

    def rows(self) -> Iterator[tuple[str, T]]:
        return (row for rows in self._rows.values() for row in rows)

    def find(self, name: str) -> list[T]:
        if name not in self._found:
            rows = [*self._rows.get(last_name(name), ()), *self._rows.get("*", ())]
            items = {id(item): item for form, item in rows if _compiled(form).fullmatch(name)}
            self._found[name] = [item for item in items.values() if not matches(self._besides(item), name)]
        return self._found[name]

    def first(self, name: str) -> T | None:
        return next(iter(self.find(name)), None)
