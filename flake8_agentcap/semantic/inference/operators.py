"""Operators and truth."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from flake8_agentcap import ir
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import containers, environment, expressions, file_paths, values
from flake8_agentcap.semantic.inference.values import (
    ABSENT,
    BoundExpr,
    Const,
    External,
    Items,
    Mapping,
    Unknown,
    Value,
    union,
)

if TYPE_CHECKING:
    from flake8_agentcap.semantic.inference.context import Frame

_MAX_TEXT = 20_000
_FOLDED: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "**": lambda base, power: float(base) ** power,
    "<<": lambda base, power: base * 2.0**power,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_COLLECTIONS = (Mapping, values.Keywords, Items)
_OBJECTS = (values.Closure, values.ClassValue, values.ModuleValue, values.Partial, values.Combined)


def constant(value: ir.Constant, origin: BoundExpr | None) -> Value:
    """A computed constant, kept small: repeated doubling must not fill the memory."""
    if isinstance(value, str) and len(value) > _MAX_TEXT:
        return expressions.COMPUTED
    if isinstance(value, int) and value.bit_length() > 1000:
        value = 1e300 if value > 0 else -1e300
    return Const(value, origin)


def truth(value: Value) -> bool | None:
    """Whether the value is true, where every alternative agrees."""
    answers = {_truth(root, root is value) for root in values.roots(value)}
    return answers.pop() if len(answers) == 1 else None


def _truth(root: Value, unchanged: bool) -> bool | None:
    if isinstance(root, Const):
        return root.value is not ir.UNDEFINED and bool(root.value)
    if isinstance(root, Mapping) and unchanged:
        filled = any(not item.spread for item in root.record.items)
        return True if filled or root.frame.scope.module.language != "python" else None
    if isinstance(root, Items):
        return True if root.items and root.exact and unchanged else None
    return False if root is ABSENT else True if is_object(root) else None


def is_object(value: Value) -> bool:
    """Whether it is surely neither null nor a plain value. An external class is known by its capital."""
    if isinstance(value, External | values.Instance) and value.invocation is None:
        return False
    if isinstance(value, External):
        return value.name.rpartition(".")[2][:1].isupper() and not value.name.startswith("global.")
    return isinstance(value, (*_OBJECTS, values.Instance))


def is_class_name(name: str) -> bool:
    """A class from outside is known by its capital."""
    return name.rpartition(".")[2][:1].isupper()


def holds(test: ir.Node, frame: Frame) -> bool | None:
    """Following every condition would lead through the whole project, so only plain ones are decided."""
    if not frame.context.program.decides_tests:
        return None
    for part in ir.walk(test):
        if isinstance(part, ir.Call) and syntax.last_name(part.callee) != "get":
            return None
        if frame.invocation is None and not frame.context.assumed and frame.scope.is_receiver(part):
            return None
    return truth(expressions.evaluate(test, frame))


def apply(node: ir.Operation, frame: Frame) -> Value:
    name, operands, expr = node.operator, node.operands, BoundExpr(node, frame)
    if not operands or name in (*syntax.YIELDS, "del", "slice"):
        return expressions.COMPUTED
    if name == "if":
        decided = holds(operands[0], frame)
        arms = (_arm(node, taken, frame) for taken in (True, False) if decided in (taken, None))
        return environment.noting_fallback(union(arms))
    first = expressions.evaluate(operands[0], frame)
    if name == "await":
        return first
    if name in ("and", "or", "??", "default"):
        return short_circuit(name, first, BoundExpr(operands[1], frame))
    if name == "each":
        return containers.any_element(first)
    if name == "without":
        for key in operands[1:]:
            first = values.Updated(first, values.text(expressions.evaluate(key, frame)), ABSENT)
        return first
    if name in ("drop none", "drop false", "drop some"):
        return _filtered(name, first)
    if len(operands) == 1:
        return _unary(name, first, expr)
    return binary(name, first, expressions.evaluate(operands[1], frame), expr)


def _filtered(name: str, record: Value) -> Value:
    def left_of(value: Value) -> Value:
        if name == "drop none":
            return ABSENT if values.is_null(value) else value
        if name == "drop false" and isinstance(value, Const):
            return value if value.value else ABSENT
        return expressions.COMPUTED

    for key, value in containers.entries(record)[0].items():
        record = values.Updated(record, key, union(map(left_of, values.options(value))))
    return record


def short_circuit(name: str, left: Value, right: BoundExpr) -> Value:
    results: list[Value] = []
    for option in values.options(left):
        if name in ("and", "or"):
            decided = truth(option)
            keeps_left = None if decided is None else decided == (name == "or")
        else:
            null = is_nullish(option, undefined_only=name == "default")
            keeps_left = None if null is None else not null
        if keeps_left is not False:
            unsure_and = name == "and" and keeps_left is None
            kept = _not_null(option) if name in ("or", "??") else option
            results.append(Const(False) if unsure_and else _discarding(kept, right if name == "or" else None))
        if keeps_left is not True:
            results.append(_discarding(expressions.force(right), option if name == "and" else None))
    return environment.noting_fallback(union(results))


def _not_null(value: Value) -> Value:
    return replace(value, is_set=True) if isinstance(value, Unknown | External) and not is_object(value) else value


def _arm(node: ir.Operation, is_first: bool, frame: Frame) -> Value:
    """`x if x is not None else y` is `x ?? y`."""
    test, arm = node.operands[0], node.operands[1 if is_first else 2]
    value = expressions.evaluate(arm, frame)
    match test:
        case ir.Operation(operator="==" | "!=" as compared, operands=[subject, ir.Literal(value=None)]):
            is_kept = is_first == (compared == "!=") and syntax.dotted(arm) == (syntax.dotted(subject) or None)
            if is_kept and frame.scope.module.language == "python":
                return union(_not_null(option) for option in values.options(value) if not values.is_null(option))
    return value


def _discarding(kept: Value, other: BoundExpr | Value | None) -> Value:
    if other is not None and isinstance(kept, External) and is_object(kept):
        return replace(kept, discarded=expressions.force(other))
    return kept


def is_nullish(value: Value, *, undefined_only: bool = False) -> bool | None:
    answers: set[bool | None] = set()
    for root in values.roots(value):
        if isinstance(root, Const):
            answers.add(root.value is ir.UNDEFINED or (root.value is None and not undefined_only))
        else:
            is_set = root.is_set if isinstance(root, Unknown | External) else isinstance(root, _COLLECTIONS)
            answers.add(False if is_set or is_object(root) else None)
    return answers.pop() if len(answers) == 1 else None


def _unary(name: str, value: Value, expr: BoundExpr) -> Value:
    if name == "not" and (decided := truth(value)) is not None:
        return Const(not decided, expr)
    if name == "nullish" and (null := is_nullish(value)) is not None:
        return Const(null, expr)
    if name == "neg" and (amount := values.number(value)) is not None:
        return Const(-amount, expr)
    if name == "typeof" and isinstance(value, Const):
        kinds = {ir.Undefined: "undefined", bool: "boolean", int: "number", float: "number", str: "string"}
        return Const(kinds.get(type(value.value), "object"), expr)
    return value if isinstance(value, Unknown) else expressions.COMPUTED


def binary(name: str, left: Value, right: Value, expr: BoundExpr) -> Value:
    if name in ("==", "!="):
        equal = _equal(left, right)
        return expressions.COMPUTED if equal is None else Const(equal == (name == "=="), expr)
    if name in ("in", "not in"):
        held = containers.has_key(right, values.text(left))
        return expressions.COMPUTED if held is None else Const(held == (name == "in"), expr)
    if isinstance(left, Const) and isinstance(right, Const):
        return _folded(name, left.value, right.value, expr)
    if (path := file_paths.combined(name, left, right, expr)) is not None:
        return path
    sides = values.roots(left) + values.roots(right)
    if name == "+" and any(isinstance(side, Items) for side in sides):
        return containers.concatenated(left, right)
    if name == "|" and any(isinstance(side, Mapping | values.Keywords) for side in sides):
        return values.Updated(left, None, right)
    if name in ("|", "&"):
        return values.Combined(name, left, right)
    unknown = next((side for side in sides if isinstance(side, Unknown)), expressions.COMPUTED)
    return replace(unknown, default=None) if unknown.default else unknown


def _folded(name: str, left: ir.Constant, right: ir.Constant, expr: BoundExpr) -> Value:
    if name in syntax.ORDERINGS and ir.UNDEFINED in (left, right):
        return Const(False, expr)
    if name not in _FOLDED or (name != "+" and (isinstance(left, str) or isinstance(right, str))):
        return expressions.COMPUTED
    try:
        result = _FOLDED[name](left, right)
    except OverflowError:
        return Const(1e300, expr)
    except (TypeError, ZeroDivisionError):
        return expressions.COMPUTED
    return expressions.COMPUTED if isinstance(result, complex) else constant(result, expr)


def _equal(left: Value, right: Value) -> bool | None:
    if isinstance(left, Const) and isinstance(right, Const):
        return left.value == right.value
    for one, other in ((left, right), (right, left)):
        if values.is_null(one) and is_nullish(other) is False:
            return False
    return None
