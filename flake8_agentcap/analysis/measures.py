"""Counters: how a variable moves, and which outcome of a comparison says that it has room left."""

from __future__ import annotations

from collections.abc import Callable

from flake8_agentcap import ir
from flake8_agentcap.semantic import syntax

UP, DOWN = 1, -1
GROWS = frozenset({"append", "push", "extend", "add", "insert", "unshift", "concat"})
SHRINKS = frozenset({"pop", "shift", "popleft", "remove", "splice", "discard", "popitem", "clear"})


def sign(node: ir.Node, is_counter: Callable[[ir.Node], bool]) -> int:
    """Whether the expression rises or falls as the counter rises; 0 if it does not depend on it."""
    if is_counter(node):
        return UP
    signs = [sign(child, is_counter) for child in node.children()]
    if isinstance(node, ir.Operation) and node.operator in ("-", "neg"):
        signs[-1] = -signs[-1]
    elif isinstance(node, ir.Operation) and node.operator == "%":
        return 0
    return next(filter(None, signs), 0)


def step(value: ir.Node, is_counter: Callable[[ir.Node], bool]) -> int:
    """Which way the counter moves when it is given this value; 0 unless the value is its old one, changed."""
    for node in ir.walk(value):
        if isinstance(node, ir.Operation) and node.operator in ("+", "-", "*") and sign(node, is_counter):
            return DOWN if node.operator == "-" else UP
        if (
            isinstance(node, ir.ListOf)
            and len(node.items) > 1
            and any(i.spread and is_counter(i.value) for i in node.items)
        ):
            return UP
    return 0


def truth_with_room(test: ir.Node, moves: Callable[[ir.Node], int]) -> bool | None:
    """The test's outcome until the counter reaches its limit. `moves` gives the way that an operand goes."""
    if not isinstance(test, ir.Operation) or test.operator not in syntax.COMPARISONS:
        return True if moves(test) == DOWN else None
    left, right = map(moves, test.operands)
    if not (left or right):
        return None
    if test.operator in ("==", "!="):
        return test.operator == "!="
    return test.operator.startswith("<") == ((left or -right) == UP)


def compares_amounts(test: ir.Node) -> bool:
    if not isinstance(test, ir.Operation) or test.operator not in syntax.COMPARISONS:
        return False
    literals = (side.value for side in test.operands if isinstance(side, ir.Literal))
    return all(isinstance(value, int | float) and not isinstance(value, bool) for value in literals)


def emptiness(test: ir.Node) -> tuple[ir.Node, bool]:
    """What a test such as `len(x) > 0` looks at, and its outcome while that is not empty. Any other test is its own."""
    if isinstance(test, ir.Operation) and test.operator in syntax.COMPARISONS:
        size, limit = test.operands
        held = syntax.measured(size)
        if held is not None and isinstance(limit, ir.Literal) and (test.operator, limit.value) in _NOT_EMPTY:
            return held, _NOT_EMPTY[test.operator, limit.value]
        if isinstance(limit, ir.ListOf) and not limit.items:
            return size, test.operator == "!="
    return syntax.measured(test) or test, True


_NOT_EMPTY: dict[tuple[str, object], bool] = {
    (">", 0): True,
    ("!=", 0): True,
    (">=", 1): True,
    ("==", 0): False,
    ("<=", 0): False,
    ("<", 1): False,
}
