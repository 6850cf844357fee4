"""Constants, templates, arrays and objects, and the patterns that look like them."""

from __future__ import annotations

import math
import re

from flake8_agentcap import ir
from js_bridge.lowering.context import Context, expression
from js_bridge.lowering.functions import lower_method, named_value
from js_bridge.strings import key_name, unescape
from js_bridge.syntax import COMMENTS, Syntax, field, parts

_KEYWORDS: dict[str, ir.Constant] = {"true": True, "false": False, "null": None, "undefined": ir.UNDEFINED}
_LEGACY_OCTAL = re.compile(r"0[0-7]+")
_LARGEST_NUMBER = 2**1023


@expression(*_KEYWORDS)
def _keyword(context: Context, node: Syntax) -> ir.Node:
    return ir.Literal(*context.at(node), _KEYWORDS[node.type])


@expression("number")
def _number(context: Context, node: Syntax) -> ir.Node:
    digits = context.text_of(node).replace("_", "").removesuffix("n")
    try:
        whole = int(digits, 8 if _LEGACY_OCTAL.fullmatch(digits) else 0)
        return ir.Literal(*context.at(node), whole if whole <= _LARGEST_NUMBER else math.inf)
    except ValueError:
        try:
            return ir.Literal(*context.at(node), float(digits))
        except ValueError:
            return ir.Opaque(*context.at(node))


@expression("string")
def _string(context: Context, node: Syntax) -> ir.Node:
    return ir.Literal(*context.at(node), unescape(context.text[node.start_byte + 1 : node.end_byte - 1]))


@expression("template_string")
def _template_string(context: Context, node: Syntax) -> ir.Node:
    if context.text.find("${", node.start_byte, node.end_byte) < 0:
        return _string(context, node)
    result = template(context, node)
    has_substitution = any(child.type == "template_substitution" for child in node.named_children)
    return result if has_substitution else _string(context, node)


def template(context: Context, node: Syntax) -> ir.Template:
    pieces: list[ir.Node] = []

    def add_text(start: int, end: int) -> None:
        if start < end:
            pieces.append(ir.Literal(*context.document.position(start), unescape(context.text[start:end])))

    position = node.start_byte + 1
    for child in node.named_children:
        if child.type == "template_substitution":
            add_text(position, child.start_byte)
            pieces += [context.expression(part) for part in child.named_children if part.type not in COMMENTS]
            position = child.end_byte
    add_text(position, node.end_byte - 1)
    return ir.Template(*context.at(node), pieces)


@expression("array", "array_pattern")
def _array(context: Context, node: Syntax) -> ir.Node:
    return ir.ListOf(*context.at(node), elements(context, node))


def elements(context: Context, node: Syntax) -> list[ir.Item]:
    """The items of an array or of an argument list."""
    items = []
    expects_item = True
    for child in node.children[1:-1]:
        kind = child.type
        if kind == ",":
            if expects_item:  # a hole, as in `[, second]`
                hole = context.at(child)
                items.append(ir.Item(*hole, _hole(node, hole)))
            expects_item = True
        elif kind not in COMMENTS:
            expects_item = False
            if kind == "spread_element" or kind == "rest_pattern":
                items.append(ir.Item(*context.at(child), context.expression(parts(child)[0]), spread="*"))
            else:
                items.append(ir.Item(*context.at(child), context.expression(child)))
    if context.is_damaged and _is_torn(node):
        # Damage shifts the positions of the items, so none of them can be trusted.
        return [_unknown_items(context, node, [item.value for item in items], "*")]
    return items


def _hole(array: Syntax, position: tuple[int, int]) -> ir.Node:
    return ir.Name(*position, "#hole") if array.type == "array_pattern" else ir.Literal(*position, ir.UNDEFINED)


@expression("object", "object_pattern")
def _object(context: Context, node: Syntax) -> ir.Node:
    items = [_entry(context, child) for child in node.named_children if not child.is_extra and not child.is_error]
    if context.is_damaged and (_is_torn(node) or any(_is_torn(child) for child in node.named_children)):
        lost = context.lost_in(node)
        lost += [part for child in node.named_children if child.type == "pair" for part in context.lost_in(child)]
        items.append(_unknown_items(context, node, lost, "**"))
    return ir.Record(*context.at(node), items)


def _entry(context: Context, node: Syntax) -> ir.Item:
    kind = node.type
    line, column = context.at(node)
    if kind == "pair" or kind == "pair_pattern":
        key = field(node, "key")
        name = key_name(context.document, key)
        value = named_value(context, field(node, "value"), name or "", key, is_method=True)
    elif kind == "method_definition":
        key = field(node, "name")
        name = key_name(context.document, key)
        value = lower_method(context, node, name or "")
    elif kind == "spread_element" or kind == "rest_pattern":
        return ir.Item(line, column, context.expression(parts(node)[0]), spread="**")
    elif kind == "object_assignment_pattern":
        return ir.Item(line, column, context.expression(node), context.text_of(field(node, "left")))
    else:
        return ir.Item(line, column, context.expression(node), context.text_of(node))
    return ir.Item(line, column, value, name, context.expression(key) if name is None else None)


@expression("assignment_pattern", "object_assignment_pattern")
def _default(context: Context, node: Syntax) -> ir.Node:
    target = context.expression(field(node, "left"))
    return ir.Assign(target.line, target.column, target, context.expression(field(node, "right")))


def _is_torn(node: Syntax) -> bool:
    return node.has_error and any(child.is_error or child.is_missing for child in node.children)


def _unknown_items(context: Context, node: Syntax, salvaged: list[ir.Node], spread: str) -> ir.Item:
    return ir.Item(*context.at(node), ir.Opaque(*context.at(node), salvaged, damaged=True), spread=spread)
