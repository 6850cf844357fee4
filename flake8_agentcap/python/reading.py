"""From a file's bytes or an editor's buffer to the text that is parsed."""

from __future__ import annotations

import re
import tokenize

from flake8_agentcap.frontend import Unreadable, decoded_as
from flake8_agentcap.source import Source, as_code, unicode_codec

# What `tokenize` trips over: other text than UTF-8 beside a coding line, and Emacs's name for the line ends.
_BESIDE_CODING = re.compile(rb"[\x80-\xff]|-(?:unix|dos|mac)\b")
_HEAD_BYTES = 2048


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def decode(data: bytes) -> tuple[str, str]:
    head = data[:_HEAD_BYTES].splitlines()[:2]
    try:
        declared, _ = tokenize.detect_encoding((_BESIDE_CODING.sub(b"?", line) + b"\n" for line in head).__next__)
        is_for_source = b"#!".decode(declared) == "#!"
    except (SyntaxError, LookupError, UnicodeError):
        is_for_source = False
    if not is_for_source:
        raise Unreadable("its coding line names no encoding for Python source")
    return decoded_as(unicode_codec(data) if declared.startswith("utf-8") else declared, data)


def source(path: str, text: str) -> Source:
    text = as_code(text)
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
