"""A file's top-level statements and its functions, told apart by indentation alone. It may see too much, in any language."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator

_STATEMENT = re.compile(r"\n(?=[A-Za-z_$@(])")
_IS_IMPORT = re.compile(r"(?:from|import)\s|export\s*(?:type\s*)?[{*]")
_DEFINITION = re.compile(
    r"(?:@.*\n(?:[\s)].*\n)*)*(?:(?:export|default|async|abstract|declare)\s+)*"
    r"(?:def|class|function\*?|const|let|var|interface|type|enum)\s+([\w$]+)"
)
_BOUND = re.compile(r"(?:def|class|function|as)\s+([\w$]+)|\b([\w$]+)\s*+(?::[^=\n]{0,100})?=(?![=>])")
_PATTERN = re.compile(r"(?:export\s+)?(?:const|let|var)\s*[{\[]([^=]{0,500})|([\w, ]{0,200})=")
_WORD = re.compile(r"[\w$]+")
_FUNCTION = re.compile(
    r"\n([ \t]*+)(?:(?:export|default|async|static|private|public|protected)\s++)*+"
    r"(?:(?:def|function\*?)\s++([\w$]++)|(?:const|let)\s++([\w$]++)[^=\n]*+=\s*+(?:async\b|\(|function)"
    r"|(?!if\b|for\b|while\b|switch\b|catch\b|return\b)\*?([\w$]++)\((?=[^\n]*[{(]\n))"
)
_CALLED = re.compile(r"(?:(?<![\w$.])|(?<=self\.)|(?<=this\.))([\w$]++)\(")
_MAX_SCANNED = 20_000
_MAX_RING = 3


def mentions(word: str, text: str) -> Iterator[int]:
    """Where the word stands as a whole name."""
    at = text.find(word)
    while at >= 0:
        end = at + len(word)
        if not _is_in_name(text[at - 1 : at]) and not _is_in_name(text[end : end + 1]):
            yield at
        at = text.find(word, end)


def _is_in_name(character: str) -> bool:
    return character.isalnum() or character in ("_", "$")


class Outline:
    def __init__(self, text: str) -> None:
        self.text = text
        starts = [0, *(found.end() for found in _STATEMENT.finditer(text))]
        # A decorator belongs to the definition below it.
        self._starts = [
            start for before, start in zip([-1, *starts], starts, strict=False) if before < 0 or text[before] != "@"
        ]

    def statement_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def span(self, statement: int) -> tuple[int, int]:
        after = self._starts[statement + 1 : statement + 2]
        return self._starts[statement], after[0] if after else len(self.text)

    def is_import(self, statement: int) -> bool:
        return _IS_IMPORT.match(self.text, self._starts[statement]) is not None

    def names(self, statement: int) -> list[str]:
        """What the statement binds; "default" for a module's own value."""
        start, end = self.span(statement)
        text = self.text[start : min(end, start + _MAX_SCANNED)]
        names = ["default"] if text.startswith(("export default", "module.exports")) else []
        if defined := _DEFINITION.match(text):
            return [*names, defined[1], *re.findall(r"\bglobal (\w+)", text)]
        if pattern := _PATTERN.match(text):
            return names + _WORD.findall(pattern[1] or pattern[2] or "")
        return names + [first or second for first, second in _BOUND.findall(text)]


def may_recurse(text: str) -> bool:
    """Whether some function seems to call itself, directly or through two others."""
    bodies: dict[str, set[str]] = {}
    for function in _FUNCTION.finditer(text):
        ending = re.compile(rf"\n[ \t]{{0,{len(function[1])}}}[A-Za-z_$@]").search(text, function.end())
        body = text[function.end() : ending.start() if ending else len(text)]
        bodies.setdefault(function[2] or function[3] or function[4], set()).update(_CALLED.findall(body))
    for name, called in bodies.items():
        for _ in range(_MAX_RING):
            if name in called:
                return True
            called = {other for known in called & bodies.keys() for other in bodies[known]}
    return False
