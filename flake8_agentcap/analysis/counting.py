"""Whether a function of the user's counts something, so that it may end a loop that calls it on every lap."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls, classes, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import ClassValue, Closure, Instance, Value

MAX_HELPER_DEPTH = 2


def functions_of(value: Value) -> Iterator[Closure]:
    """The function that the value is, or the methods of its class."""
    for root in values.roots(value):
        if isinstance(root, Closure):
            yield root
        elif isinstance(root, values.Partial):
            yield from functions_of(root.callee)
        elif isinstance(root, Instance | ClassValue):
            yield from classes.methods(root.kind if isinstance(root, Instance) else root, root)


def frame_of(closure: Closure) -> Frame:
    return calls.enter(closure, None) or closure.outer.context.frame(closure.scope)


def frames_below(frame: Frame, depth: int = MAX_HELPER_DEPTH) -> Iterator[Frame]:
    """The frame, its inner functions and the project's helpers that they call."""
    seen, frontier = {frame.scope}, [frame]
    for level in range(depth + 1):
        frames = [outer.inner(scope) for outer in frontier for scope in outer.scope.within()]
        yield from frames
        called = (
            found for f in frames if level < depth for call in f.scope.index.calls for found in calls.entered(call, f)
        )
        frontier = list({found.scope: found for found in called if found.scope not in seen}.values())
        seen.update(found.scope for found in frontier)


def is_limit_test(node: ir.Node) -> bool:
    """A comparison with an amount, as against a test for emptiness or for a word."""
    if not isinstance(node, ir.Operation) or node.operator not in syntax.COMPARISONS:
        return False
    sides = node.operands
    literals = [side.value for side in sides if isinstance(side, ir.Literal)]
    names = [syntax.last_name(part) for side in sides for part in ir.walk(side)]
    is_named = any(name_suggests("limit", name) for name in names)
    if any(isinstance(value, bool) or not isinstance(value, int | float) for value in literals):
        return False
    if literals and literals[0] in (0, -1):
        return is_named
    return node.operator in syntax.ORDERINGS or bool(literals) or is_named


def counts(value: Value) -> bool:
    return any(
        is_limit_test(node)
        for closure in functions_of(value)
        for frame in frames_below(frame_of(closure))
        for node in frame.scope.nodes
    )


def keeps_count(closure: Closure) -> bool:
    """Whether the function compares something that outlives one call of it with a limit."""
    tests = ((node, frame) for frame in frames_below(frame_of(closure), 1) for node in frame.scope.nodes)
    return any(is_lasting_limit(test, frame) or _limits_a_length(test) for test, frame in tests)


def _limits_a_length(test: ir.Node) -> bool:
    sizes = (syntax.measured(side) for side in test.children()) if is_limit_test(test) else ()
    return any(
        isinstance(held, ir.Member) or name_suggests("history", syntax.last_name(held)) for held in sizes if held
    )


def is_lasting_limit(test: ir.Node, frame: Frame) -> bool:
    if not is_limit_test(test):
        return False
    scope = frame.scope
    given = {parameter.name for parameter in scope.function.parameters}
    for part in ir.walk(test):
        name = syntax.last_name(part)
        if isinstance(part, ir.Call) and name_suggests("clock", syntax.spelled(part.callee)):
            return True
        if (
            (name_suggests("count", name) or name_suggests("spending", name))
            and not name_suggests("limit", name)
            and (
                isinstance(part, ir.Member)
                or syntax.dotted(part) in given
                or syntax.dotted(part) not in scope.body.locals
            )
        ):
            return True
    return False
