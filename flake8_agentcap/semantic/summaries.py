"""One summary for each function: what it and all that it calls may do. They are solved together, to a fixed point."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.semantic import call_graph, dataflow, roles, syntax
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.scopes import Scope

_MAX_FUNCTIONS = 2500  # for one checked file


class Effect(NamedTuple):
    # With a field's or an outer variable's name: "sets", "raises" (it), "lowers", "compares".
    # Alone: a role from the catalog, "throws", "changes an argument", "compares the time", "is cut short".
    what: str
    name: str = ""
    by: Scope | None = None  # for "changes", with a name: the function that does so


Summary = frozenset[Effect]
THROWS, CHANGES_ARGUMENT, CUT_SHORT = Effect("throws"), Effect("changes an argument"), Effect("is cut short")
COMPARES_TIME = Effect("compares the time")
MAY_ASK_MODEL = Effect("makes a call, out of sight, whose name suggests a model")
STORES = ("sets", "raises", "lowers")


class _Summaries:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._solved: dict[Scope, Summary] = {}

    def of(self, scope: Scope) -> Summary:
        if scope not in self._solved:
            self._solve(scope)
        return self._solved[scope]

    def _solve(self, start: Scope) -> None:
        local: dict[Scope, tuple[Summary, list[Scope]]] = {}
        pending = [start]
        for scope in pending:
            if scope not in local and scope not in self._solved:
                has_room = len(local) + len(self._solved) < _MAX_FUNCTIONS
                local[scope] = self._local(scope) if has_room else (frozenset({CUT_SHORT}), [])
                pending += local[scope][1]

        def rule(scope: Scope, facts: dict[Scope, Summary]) -> Summary:
            own, callees = local[scope]
            return own.union(*(facts[callee] if callee in facts else self._solved[callee] for callee in callees))

        empty: Summary = frozenset()
        self._solved |= dataflow.solve(reversed(local), lambda scope: local[scope][1], rule, empty)

    def _local(self, scope: Scope) -> tuple[Summary, list[Scope]]:
        frame = self._program.context().frame(scope)
        try:
            effects = set(own_effects(scope))
            callees = list(scope.index.inner.values())
            for call in scope.index.calls:
                if (role := roles.role_of(call, frame)) is None:
                    callees += [callee.scope for callee in call_graph.callees(call, frame)]
                elif role == "runs_argument":
                    callees += [handed.scope for handed in call_graph.handed_functions(call, frame)]
                    role = roles.handed_role(call, frame)
                if role in ("outside", "own", "pure") and name_suggests("asks_model", syntax.last_name(call.callee)):
                    effects.add(MAY_ASK_MODEL)
                if role not in (None, "pure") and not (role == "outside" and syntax.is_discarded(call)):
                    effects.add(Effect(str(role)))
            if any(_compares_time(node, frame) for node in scope.nodes):
                effects.add(COMPARES_TIME)
        except Unreadable:
            return frozenset({CUT_SHORT}), []
        return frozenset(effects), list(dict.fromkeys(callees))


@memoized
def _summaries(program: Program) -> _Summaries:
    return _Summaries(program)


def summary_of(frame: Frame) -> Summary:
    return _summaries(frame.context.program).of(frame.scope)


def may(frame: Frame, *whats: str) -> bool:
    return not summary_of(frame).isdisjoint(map(Effect, whats))


def own_effects(scope: Scope) -> Iterator[Effect]:
    """Those of the function's own statements. What a constructor sets is new, so it does not count."""
    is_constructor = scope.function.name == "__init__"
    parameters = {parameter.name for parameter in scope.function.parameters}
    for node in scope.nodes:
        for what, target in changes(node):
            found = scope.variable(target)
            if found is not None and found[0] in parameters and (found[1] or not isinstance(node, ir.Assign)):
                yield CHANGES_ARGUMENT
            is_new = is_constructor and isinstance(target, ir.Member) and scope.is_receiver(target.owner)
            if (name := _lasting_name(target, scope)) and not is_new:
                yield from (Effect(what, name), Effect("changes", name, scope))
        if isinstance(node, ir.Raise):
            yield THROWS
        elif _is_ordering(node):
            compared = (part for side in node.children() for part in _through_variables(side, scope))
            yield from (Effect("compares", name) for part in compared if (name := _lasting_name(part, scope)))


def changes(node: ir.Node) -> Iterator[tuple[str, ir.Node]]:
    """What the node stores into, and whether it sets, raises or lowers that."""
    if isinstance(node, ir.Assign) and node.value is not None:
        operator = node.operator
        if isinstance(node.value, ir.Operation) and syntax.mentions(node.value, {syntax.dotted(node.target)} - {""}):
            operator = operator or node.value.operator
        what = {"+": "raises", "-": "lowers"}.get(operator, "sets")
        yield from ((what, target) for target in syntax.targets(node))
    elif isinstance(node, ir.Call) and isinstance(node.callee, ir.Member):
        if node.callee.name in syntax.GROWS | syntax.SHRINKS:
            yield "raises" if node.callee.name in syntax.GROWS else "lowers", node.callee.owner
    elif isinstance(node, ir.Operation) and node.operator == "del" and isinstance(node.operands[0], ir.Member):
        yield "lowers", node.operands[0].owner


def _is_ordering(node: ir.Node) -> bool:
    return isinstance(node, ir.Operation) and node.operator in syntax.COMPARISONS and not _is_of_words(node)


def _compares_time(node: ir.Node, frame: Frame) -> bool:
    parts = _through_variables(node, frame.scope, depth=3) if _is_ordering(node) else ()
    return any(isinstance(part, ir.Call) and _reads_the_clock(part, frame) for part in parts)


def _reads_the_clock(call: ir.Call, frame: Frame) -> bool:
    """Itself, or in the helper that it calls."""
    role = roles.role_of(call, frame)
    helpers = call_graph.callees(call, frame) if role is None else []
    return role == "clock" or any(roles.role_of(one, at) == "clock" for at in helpers for one in at.scope.index.calls)


def _is_of_words(test: ir.Operation) -> bool:
    literals = (side.value for side in test.operands if isinstance(side, ir.Literal))
    return any(type(value) not in (int, float) for value in literals)


def _through_variables(node: ir.Node, scope: Scope, depth: int = 1) -> Iterator[ir.Node]:
    for part in ir.walk(node):
        yield part
        for event in scope.index.events.get(part.id, ()) if depth and isinstance(part, ir.Name) else ():
            if event.rebinds and event.value is not None:
                yield from _through_variables(event.value, scope, depth - 1)


def _lasting_name(node: ir.Node, scope: Scope) -> str:
    """The name of a field, or of a variable that outlives the call; else ""."""
    while isinstance(node, ir.Member) and (node.name is None or syntax.measured(node) is not None):
        node = node.owner
    if isinstance(node, ir.Name):
        return node.id if node.id not in scope.body.locals else ""
    return node.name or "" if isinstance(node, ir.Member) else ""
