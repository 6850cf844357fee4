"""Where a notebook's cells stand in its JSON text."""

import json
import re
from collections.abc import Iterator

_DECODER = json.JSONDecoder(strict=False)
_SEPARATORS = re.compile(r"[\s,:\ufeff]*")

Span = tuple[int, int]


def source_spans(text: str) -> dict[int, Span]:
    """The span of each cell's source, by the cell's number. `text` is a notebook that its front end accepted."""
    top = _members(text, _skip(text, 0))
    if "worksheets" in top and "cells" not in top:  # nbformat 3
        top = _members(text, next(elements(text, top["worksheets"][0]))[0])
    spans = {}
    for number, (start, _) in enumerate(elements(text, top["cells"][0]), 1):
        cell = _members(text, start)
        if span := cell.get("source", cell.get("input")):
            spans[number] = span
    return spans


def offset_of_line(text: str, source: Span, line: int) -> int:
    """The start of the JSON string that holds a cell's line."""
    if text[source[0]] == "[":
        for start, end in elements(text, source[0]):
            line -= decode(text[start:end]).count("\n")
            if line < 1 or text[_skip(text, end)] == "]":
                return start
    return source[0]


def decode(value: str) -> str:
    """The text of a JSON string, or of a list of them."""
    return "".join(_DECODER.decode(value))


def elements(text: str, opening: int) -> Iterator[Span]:
    """The values between a pair of brackets; between braces, keys and values by turns."""
    start = _skip(text, opening + 1)
    while text[start] not in "]}":
        end = _DECODER.raw_decode(text, start)[1]
        yield start, end
        start = _skip(text, end)


def _members(text: str, opening: int) -> dict[str, Span]:
    spans = elements(text, opening)
    return {decode(text[start:end]): next(spans) for start, end in spans}


def _skip(text: str, position: int) -> int:
    found = _SEPARATORS.match(text, position)
    return found.end() if found else position
