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


def stored_lines(text: str) -> dict[int, list[int]]:
    """For each cell, by its number: the line of the JSON text that holds each of its lines."""
    found: dict[int, list[int]] = {}
    line, offset = 1, 0
    for number, source in source_spans(text).items():
        lines = found[number] = []
        strings = list(elements(text, source[0])) if text[source[0]] == "[" else []
        for start, end in strings or [source]:
            line, offset = line + text.count("\n", offset, start), start
            lines += [line] * decode(text[start:end]).count("\n") if strings else []
        lines.append(line)
    return found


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
