"""From a file's bytes to its code."""

from __future__ import annotations

import codecs

from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.source import Source, with_plain_line_ends
from js_bridge.components import COMPONENT_SUFFIXES, scripts_only
from js_bridge.limits import MAX_CHARACTERS

# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAMPLE_BYTES = 8192
_CONTROL_BYTES = bytes([*range(9), *range(14, 27), *range(28, 32)])


def encoding_of(data: bytes) -> str:
    sample = data[:_SAMPLE_BYTES]
    marked = next((codec for mark, codec in _MARKS if sample.startswith(mark)), None)
    if certain := marked or _unmarked_utf16(sample):
        if not _decodes(data, certain):
            raise Unreadable(f"it starts as {certain.upper()} but is not valid {certain.upper()}")
        return certain
    # A few control characters are no proof: strings in real code hold them.
    if len(sample) - len(sample.translate(None, _CONTROL_BYTES)) > max(len(sample) // 25, 2):
        raise Unreadable("it holds binary data, not text")
    if data.isascii() or _decodes(data, "utf-8"):
        return "utf-8"
    return "cp1252" if _decodes(data, "cp1252") else "latin-1"


def _unmarked_utf16(sample: bytes) -> str | None:
    """Code is mostly ASCII, so in UTF-16 every other byte is mostly zero."""
    if 0 not in sample:
        return None
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) < max(len(sample) // 8, 2) or min(even, odd) * 4 > max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _decodes(data: bytes, codec: str) -> bool:
    try:
        data.decode(codec)
    except UnicodeDecodeError:
        return False
    return True


def source_of(path: str, text: str) -> Source:
    text = with_plain_line_ends(text.removeprefix("\ufeff"))
    if path.lower().endswith(COMPONENT_SUFFIXES):
        check_size(text)
        text = scripts_only(text)
    return Source(path, text)


def check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"it has {len(text):,} characters, above the limit of {MAX_CHARACTERS:,}")
