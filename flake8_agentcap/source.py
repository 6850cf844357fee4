"""A file's code. It is apart from `ir`, which a file with no agent never needs."""

from typing import NamedTuple


class Source(NamedTuple):
    """A file as a front end reads it: decoded, with no BOM, lines ended by "\\n".

    What is not code (a component's markup, a notebook's magics) is blanked, so positions are the user's own.
    """

    path: str
    text: str
    cells: tuple[tuple[int, int], ...] = ()  # in a notebook: each code cell's first line in `text`, and its number

    def locate(self, line: int) -> tuple[int | None, int]:
        """The cell, if any, and the line as the user counts it."""
        for first, number in reversed(self.cells):
            if first <= line:
                return number, line - first + 1
        return None, line
