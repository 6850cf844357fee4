"""Finding whole names in a text."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property

WORD = re.compile(r"[\w$]+")
_FEW_SEARCHES = 16
_NAME_MARKS = frozenset("_$")
_ONLY_NAMES = bytes(byte if chr(byte).isalnum() or chr(byte) in _NAME_MARKS else 32 for byte in range(256))


def mentions(word: str, text: str) -> Iterator[int]:
    """Where the word stands as a whole name."""
    at = text.find(word)
    while at >= 0:
        end = at + len(word)
        before, after = text[at - 1 : at], text[end : end + 1]
        if not (before.isalnum() or after.isalnum() or before in _NAME_MARKS or after in _NAME_MARKS):
            yield at
        at = text.find(word, end)


class Words:
    """Which names a text may hold. One pass over it costs as much as a few dozen searches."""

    def __init__(self, text: str) -> None:
        self._text = text

    def among(self, names: Collection[str]) -> list[str]:
        if len(names) <= _FEW_SEARCHES:
            return [name for name in names if name in self._text]
        found = self._all
        return [name for name in names if name in found or (not name.isascii() and name in self._text)]

    @cached_property
    def _all(self) -> frozenset[str]:
        return frozenset(self._text.encode("ascii", "replace").translate(_ONLY_NAMES).decode().split())
