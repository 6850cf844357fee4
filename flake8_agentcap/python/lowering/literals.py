"""Numbers and strings."""

from __future__ import annotations

import codecs
import math
import re
from collections.abc import Iterable
from typing import Any

import libcst as cst

from flake8_agentcap import ir
from flake8_agentcap.python.lowering.walk import ExpressionRule, Walk, at

_ESCAPE = re.compile(
    r"""\\(?:[\n\\'"abfnrtv]|[0-3]?[0-7]{1,2}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|N\{[-\w ]+\})""", re.ASCII
)
_LARGEST_FLOAT_BITS = 1023


def _integer(walk: Walk, node: cst.Integer) -> ir.Node:
    position = walk.take(node.value)
    try:
        value = int(node.value, 0)
    except ValueError:  # more digits than Python converts
        return ir.Literal(*position, math.inf)
    return ir.Literal(*position, value if value.bit_length() <= _LARGEST_FLOAT_BITS else math.inf)


def _float(walk: Walk, node: cst.Float) -> ir.Node:
    return ir.Literal(*walk.take(node.value), float(node.value))


def _imaginary(walk: Walk, node: cst.Imaginary) -> ir.Node:
    return ir.Opaque(*walk.take(node.value))


def _ellipsis(walk: Walk, node: cst.Ellipsis) -> ir.Node:
    line, column = walk.take("...")
    return ir.Opaque(line, column, damaged=line in walk.parser.source.blanked)


def _string(walk: Walk, node: cst.SimpleString) -> ir.Node:
    position, prefix = walk.take(node.value), node.prefix
    if "b" in prefix:
        return ir.Opaque(*position)
    return ir.Literal(*position, node.raw_value if "r" in prefix else _unescaped(node.raw_value))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(_character, text) if "\\" in text else text


def _character(escape: re.Match[str]) -> str:
    try:
        return codecs.decode(escape[0], "unicode_escape")
    except UnicodeError:
        return escape[0]


def _template(walk: Walk, node: cst.FormattedString) -> ir.Node:
    prefix = _prefix(walk, node)
    position = walk.take(prefix + node.end)
    prefix = prefix.lower()
    parts = _template_parts(walk, node.parts, is_raw="r" in prefix)
    walk.take(node.end)
    if "t" in prefix:  # a t-string is no text: whoever receives it decides how to splice
        return ir.Opaque(*position, parts)
    return ir.Template(*position, parts)


def _prefix(walk: Walk, node: cst.FormattedString) -> str:
    """As the user wrote it: libcst may have been given an f-string in the place of a t-string."""
    quote = walk.find(node.end)
    return walk.text[quote + len(node.end) - len(node.start) : quote]


def _template_parts(walk: Walk, parts: Iterable[Any], is_raw: bool) -> list[ir.Node]:
    """`Any`, since the parts of f-strings and t-strings are alike but share no class."""
    lowered: list[ir.Node] = []
    for part in parts:
        if not hasattr(part, "expression"):
            text = part.value.replace("{{", "{").replace("}}", "}")
            lowered.append(ir.Literal(*walk.take(part.value), text if is_raw else _unescaped(text)))
            continue
        position = walk.take("{")
        value = walk.expression(part.expression)
        if part.conversion:
            walk.take(part.conversion)
        if part.format_spec is not None:
            walk.take(":")
            fields = [field for field in _template_parts(walk, part.format_spec, is_raw) if not _is_text(field)]
            value = ir.Opaque(*position, [value, *fields]) if fields else value
        walk.take("}")
        lowered.append(value)
    return lowered


def _is_text(node: ir.Node) -> bool:
    return isinstance(node, ir.Literal) and isinstance(node.value, str)


def _concatenation(walk: Walk, node: cst.ConcatenatedString) -> ir.Node:
    strings = []
    rest: cst.BaseExpression = node
    while isinstance(rest, cst.ConcatenatedString):
        strings.append(walk.expression(rest.left))
        rest = rest.right
    strings.append(walk.expression(rest))
    position = at(strings[0])
    if any(isinstance(string, ir.Opaque) for string in strings):
        return ir.Opaque(*position, strings)
    parts: list[ir.Node] = []
    for string in strings:
        for part in string.parts if isinstance(string, ir.Template) else [string]:
            last = parts[-1] if parts else None
            if isinstance(last, ir.Literal) and isinstance(part, ir.Literal) and _is_text(last) and _is_text(part):
                last.value = f"{last.value}{part.value}"
            else:
                parts.append(part)
    return parts[0] if all(map(_is_text, strings)) else ir.Template(*position, parts)


EXPRESSIONS: dict[str, ExpressionRule] = {
    "ConcatenatedString": _concatenation,
    "Ellipsis": _ellipsis,
    "Float": _float,
    "FormattedString": _template,
    "Imaginary": _imaginary,
    "Integer": _integer,
    "SimpleString": _string,
    "TemplatedString": _template,
}
