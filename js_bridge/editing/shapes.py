"""What the syntax of a value shows about it."""

from __future__ import annotations

from js_bridge.strings import key_name
from js_bridge.syntax import WRAPPERS, Document, Syntax, field, parts, unwrap

_FUNCTIONS = frozenset({"arrow_function", "function_declaration", "function_expression"})
NO_OPTIONS = _FUNCTIONS | {"array", "false", "number", "regex", "string", "template_string", "true"}
_PRIMARY = frozenset(
    {
        *("call_expression", "member_expression", "non_null_expression", "parenthesized_expression"),
        *("identifier", "shorthand_property_identifier", "subscript_expression", "this"),
    }
)
_PLAIN = frozenset({"identifier", "number", "shorthand_property_identifier", "string", "this"})


def is_nothing(value: Syntax) -> bool:
    return unwrap(value).type in ("null", "undefined")


def is_primary(value: Syntax) -> bool:
    """Whether it binds as tightly as a name does."""
    return value.type in _PRIMARY


def is_repeatable(value: Syntax) -> bool:
    """Whether it can be written twice with no effect."""
    kind = value.type
    if kind in WRAPPERS:
        return is_repeatable(unwrap(value))
    if kind == "member_expression":
        return is_repeatable(field(value, "object"))
    if kind == "subscript_expression":
        return is_repeatable(field(value, "object")) and is_repeatable(field(value, "index"))
    if kind == "binary_expression":
        return all(map(is_repeatable, parts(value)))
    return kind in _PLAIN or (kind == "object" and not parts(value))


def entry_name(document: Document, entry: Syntax) -> str | None:
    if entry.type == "shorthand_property_identifier":
        return document.text_of(entry)
    key = entry.child_by_field_name("key") or entry.child_by_field_name("name")
    return None if key is None else key_name(document, key)


def may_hold(document: Document, value: Syntax, name: str | None) -> bool:
    value = unwrap(value)
    if value.type == "ternary_expression":
        return any(may_hold(document, field(value, branch), name) for branch in ("consequence", "alternative"))
    if value.type == "binary_expression" and field(value, "operator").type == "&&":
        return may_hold(document, field(value, "right"), name)
    if value.type != "object":
        return not is_nothing(value)
    return any(
        may_hold(document, parts(entry)[0], name)
        if entry.type == "spread_element"
        else entry_name(document, entry) in (name, None)
        for entry in parts(value)
    )
