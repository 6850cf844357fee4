"""A file's text and code. It is apart from `ir`, which a file with no agent never needs."""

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


def decoded(data: bytes, errors: str = "replace") -> str:
    """A settings or package file's text. In Windows PowerShell, `pip freeze > requirements.txt` writes UTF-16."""
    return data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig", errors)


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
