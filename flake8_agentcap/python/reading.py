"""From a file's bytes or an editor's buffer to the text that is parsed."""

from __future__ import annotations

import codecs
import re

from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.source import Source, with_plain_line_ends

# UTF-32's marks start with UTF-16's, so they come first. Windows PowerShell's `>` writes UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# PEP 263. `tokenize.detect_encoding` knows no lone CR, and refuses a first line that is not UTF-8.
_CODING_LINE = re.compile(rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n|\r|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")
_EMACS_LINE_ENDS = re.compile(r"-(?:unix|dos|mac)$")


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def encoding(path: str, data: bytes) -> str:
    """The codec that the file declares, else UTF-8; else Latin-1, as flake8 reads such a file."""
    for mark, codec in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return _checked(data, codec)
    declared = None if is_notebook(path) else _CODING_LINE.match(data)
    if declared is not None and (codec := _declared_codec(declared)) != "utf-8":
        return _checked(data, codec)
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "latin-1"
    return "utf-8"


def _declared_codec(declared: re.Match[bytes]) -> str:
    name = declared[1].decode("ascii")
    try:
        codec = codecs.lookup(_EMACS_LINE_ENDS.sub("", name)).name
        is_text = codec == "utf-8-sig" or declared[1].decode(codec) == name
    except (LookupError, UnicodeError):
        is_text = False
    if not is_text:
        line = len(declared[0].splitlines())
        raise Unreadable(f"its coding line names `{name}`, which is not an encoding for Python source", line)
    return codec.removesuffix("-sig")


def _checked(data: bytes, codec: str) -> str:
    try:
        data.decode(codec)
    except UnicodeError as error:
        before = data[: getattr(error, "start", 0)].decode(codec, "ignore")
        raise Unreadable(f"it is not valid {codec}", *position_after(with_plain_line_ends(before))) from None
    return codec


def source(path: str, text: str) -> Source:
    text = with_plain_line_ends(text.removeprefix("\ufeff"))
    if "\0" in text:
        raise Unreadable("it holds binary data (a NUL character)", *position_after(text[: text.index("\0")]))
    if is_notebook(path):
        from flake8_agentcap.python.notebook import notebook_source

        return notebook_source(path, text)
    return Source(path, text)


def position_after(text: str) -> tuple[int, int]:
    """The line and column, both from 1, of the character that follows `text`."""
    return text.count("\n") + 1, len(text) - text.rfind("\n")


def unreadable(source: Source, cause: str, line: int = 1, column: int = 1) -> Unreadable:
    """The error for a spot in `source.text`, placed as the user counts."""
    cell, line = source.locate(line)
    return Unreadable(cause, line, column, cell)
