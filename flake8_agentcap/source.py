"""A file's text and code. It is apart from `ir`, which a file with no agent never needs."""

import json
import re
from bisect import bisect_right
from operator import itemgetter
from typing import NamedTuple

# Python's error handler that keeps a byte which is no text, and gives it back on encoding.
KEEP_BYTES = "surrogateescape"
_KEPT_BYTE = re.compile("[\udc80-\udcff]")


class Source(NamedTuple):
    """A file as a front end reads it: decoded, with no BOM, lines ended by "\\n".

    What is not code (a component's markup, a notebook's magics) is blanked, so positions are the user's own.
    """

    path: str
    text: str
    cells: tuple[tuple[int, int], ...] = ()  # in a notebook: each code cell's first line in `text`, and its number
    blanked: tuple[int, ...] = ()  # the lines that did not parse, and now hold `...`

    def locate(self, line: int) -> tuple[int | None, int]:
        """The cell, if any, and the line as the user counts it."""
        if not (index := bisect_right(self.cells, line, key=itemgetter(0))):
            return None, line
        first, number = self.cells[index - 1]
        return number, line - first + 1

    def line_of(self, cell: int | None, line: int) -> int:
        """The reverse of `locate`."""
        index = bisect_right(self.cells, cell or 0, key=itemgetter(1))
        return self.cells[index - 1][0] + line - 1 if index and self.cells[index - 1][1] == cell else line


def decoded(data: bytes, errors: str = "replace") -> str:
    """A settings, package or data file's text. In Windows PowerShell, `pip freeze > requirements.txt` writes UTF-16."""
    return data.decode(json.detect_encoding(data), errors)


def unicode_codec(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, named so that a BOM stays in the text and a fixed file keeps its byte order."""
    codec = json.detect_encoding(data).removesuffix("-sig")
    return codec + ("-le" if data[0] == 0xFF else "-be") if codec in ("utf-16", "utf-32") else codec


def as_code(text: str) -> str:
    """A file's text as parsers take it. A kept byte counts as the Western letter that it most often is."""
    if not text.isascii():
        text = _KEPT_BYTE.sub(_letter, text.removeprefix("\ufeff"))
    return with_plain_line_ends(text)


def _letter(kept: re.Match[str]) -> str:
    return kept[0].encode("ascii", KEEP_BYTES).decode("cp1252", "replace")


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
