"""What the syntax of a value shows about it."""

from __future__ import annotations

import libcst as cst
import libcst.matchers as m

NONE = m.Name("None")
_CLASS_NAME = m.Name(m.MatchRegex(r"_*[A-Z].*"))
_CLASS = _CLASS_NAME | m.Attribute(attr=_CLASS_NAME)
_KEYWORD = m.Arg(keyword=m.Name()) | m.Arg(star="**")
# Only `dict` and a `TypedDict` are built like this and can stand where a mapping is due.
MAPPING_CALL = m.Call(m.Name("dict")) | m.Call(_CLASS, args=[m.ZeroOrMore(_KEYWORD)])
_SEQUENCE = m.List() | m.ListComp() | m.Tuple()
NO_OPTIONS = _SEQUENCE | m.SimpleString() | m.FormattedString() | m.Integer() | m.Float() | m.Lambda()
_PRIMARY = m.Name() | m.Attribute() | m.Subscript() | m.Call() | m.Dict() | m.DictComp()


def is_primary(value: cst.BaseExpression) -> bool:
    """Whether it binds as tightly as a name does."""
    return bool(value.lpar) or m.matches(value, _PRIMARY)


def is_repeatable(value: cst.BaseExpression) -> bool:
    """Whether it can be written twice with no effect."""
    if isinstance(value, cst.BooleanOperation):
        return is_repeatable(value.left) and is_repeatable(value.right)
    if isinstance(value, cst.Attribute):
        return is_repeatable(value.value)
    if isinstance(value, cst.Subscript):
        key = m.SubscriptElement(m.Index(m.Name() | m.SimpleString() | m.Integer()))
        return m.matches(value, m.Subscript(slice=[key])) and is_repeatable(value.value)
    return m.matches(value, m.Name() | m.Dict(elements=[]))


def key_name(key: cst.BaseExpression) -> str | None:
    name = key.evaluated_value if isinstance(key, cst.SimpleString) and "\\" not in key.value else None
    return name if isinstance(name, str) else None


def may_hold(value: cst.BaseExpression, name: str | None) -> bool:
    if isinstance(value, cst.IfExp):
        return may_hold(value.body, name) or may_hold(value.orelse, name)
    if not isinstance(value, cst.Dict):
        return True
    return any(
        key_name(element.key) in (name, None) if isinstance(element, cst.DictElement) else may_hold(element.value, name)
        for element in value.elements
    )
