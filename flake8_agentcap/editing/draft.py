"""A text that is changed in several passes, and still knows what became of the original."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from flake8_agentcap.frontend import TextEdit


class Change(NamedTuple):
    """Replace the text between two offsets."""

    start: int
    end: int
    text: str = ""


def insertion(offset: int, text: str) -> Change:
    return Change(offset, offset, text)


class Draft:
    def __init__(self, original: str) -> None:
        self.original = self.text = original
        self._pieces: list[range | str] = [range(len(original))]  # what is kept, and what is new

    def apply(self, changes: Sequence[Change]) -> None:
        """The changes must not overlap. Insertions at one offset keep their order."""
        for start, end, text in sorted(changes, key=lambda change: change[:2])[::-1]:
            if self.text[start:end] != text:
                self._pieces = [*self._between(0, start), text, *self._between(end, len(self.text))]
                self.text = self.text[:start] + text + self.text[end:]

    def _between(self, start: int, end: int) -> list[range | str]:
        pieces: list[range | str] = []
        for piece in self._pieces:
            if part := piece[max(start, 0) : max(end, 0)]:
                pieces.append(part)
            start, end = start - len(piece), end - len(piece)
        return pieces

    def offset_of(self, line: int, column: int) -> int | None:
        """Where a character of the original stands now; None if it is gone."""
        wanted = sum(len(before) + 1 for before in self.original.split("\n", line - 1)[:-1]) + column
        offset = 0
        for piece in self._pieces:
            if isinstance(piece, range) and wanted in piece:
                return offset + wanted - piece.start
            offset += len(piece)
        return None

    def text_edits(self) -> list[TextEdit]:
        """The changes to the original, in order. No two of them touch."""
        edits = []
        start, new = 0, ""
        for piece in (*self._pieces, range(len(self.original), len(self.original))):
            if isinstance(piece, str):
                new += piece
                continue
            if self.original[start : piece.start] != new:
                edits.append(TextEdit(self._position(start), self._position(piece.start), new))
            start, new = piece.stop, ""
        return edits

    def _position(self, offset: int) -> tuple[int, int]:
        return self.original.count("\n", 0, offset) + 1, offset - self.original.rfind("\n", 0, offset) - 1
