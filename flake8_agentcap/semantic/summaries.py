"""One summary for each function: what it and all that it calls may do. They are solved together, to a fixed point."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.frontend import GROWS, SHRINKS, Unreadable
from flake8_agentcap.semantic import call_graph, cycles, dataflow, roles, syntax
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program, memoized, rough_project_wide
from flake8_agentcap.semantic.scopes import Scope

_MAX_FUNCTIONS = 2500  # for one checked file


class Effect(NamedTuple):
    # With a field's or an outer variable's name: "sets", "raises" (it), "lowers", "compares", "steps" (by one).
    # Alone: a role from the catalog, or one of those below.
    what: str
    name: str = ""


THROWS, CHANGES_ARGUMENT, CUT_SHORT = Effect("throws"), Effect("changes an argument"), Effect("is cut short")
COMPARES_TIME = Effect("compares the time")
MAY_ASK_MODEL = Effect("makes a call, out of sight, whose name suggests a model")
STORES = ("sets", "raises", "lowers")


class Summary:
    """Some functions and all that they call, as a bit for each, so that large ones are cheap to join."""

    def __init__(self, doers: dict[Effect | Scope, int] | None = None, functions: int = 0) -> None:
        self._doers, self._functions = doers or {}, functions

    def __contains__(self, wanted: Effect | Scope) -> bool:
        return bool(self._doers.get(wanted, 0) & self._functions)

    def __or__(self, other: Summary) -> Summary:
        return Summary(self._doers or other._doers, self._functions | other._functions)

    def __len__(self) -> int:
        return self._functions.bit_count()

    def __hash__(self) -> int:
        return hash(self._functions)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Summary) and self._functions == other._functions

    def among(self, effects: Iterable[Effect]) -> Iterator[Effect]:
        doers, functions = self._doers, self._functions
        return (effect for effect in (effects if functions else ()) if doers.get(effect, 0) & functions)

    def isdisjoint(self, effects: Iterable[Effect]) -> bool:
        return not any(self.among(effects))

    def enforced(self) -> list[str]:
        """The counts and totals that it only ever raises, and that one of its functions compares and may throw on."""
        throwing = Summary(self._doers, self._functions & self._doers.get(THROWS, 0))
        names = throwing.names("compares") & self.names("raises") - self.names("sets", "lowers")
        return sorted(name for name in names if name_suggests("count", name) or name_suggests("spending", name))

    def tests_a_limit(self) -> bool:
        compared = self.names("compares")
        return COMPARES_TIME in self or any(name_suggests(kind, one) for one in compared for kind in ("count", "limit"))

    def names(self, *whats: str) -> set[str]:
        return {one.name for one in self._doers if isinstance(one, Effect) and one.what in whats and one in self}


class _Local(NamedTuple):
    """What one function's own statements do."""

    effects: frozenset[Effect] = frozenset({CUT_SHORT})
    callees: tuple[Scope, ...] = ()
    # For each call that may wait whatever the function is given: what it may run, or nothing if it waits itself.
    plain_calls: tuple[tuple[Scope, ...], ...] = ()


class _Summaries:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._doers: dict[Effect | Scope, int] = {}
        self._reached: dict[Scope, int] = {}
        self.waits: dict[Scope, bool] = {}

    def of(self, scopes: Iterable[Scope]) -> Summary:
        functions = 0
        for scope in scopes:
            if scope not in self._reached:
                self._solve(scope)
            functions |= self._reached[scope]
        return Summary(self._doers, functions)

    def _solve(self, start: Scope) -> None:
        local: dict[Scope, _Local] = {}
        pending = [start]
        for scope in pending:
            if scope not in local and scope not in self._reached:
                count = len(local) + len(self._reached)
                found = local[scope] = (
                    _local(self._program.view_of(scope), scope) if count < _MAX_FUNCTIONS else _Local()
                )
                self._doers[scope] = 1 << count
                for effect in found.effects:
                    self._doers[effect] = self._doers.get(effect, 0) | 1 << count
                pending += found.callees
        for part in cycles.condensed(local, lambda scope: (one for one in local[scope].callees if one in local)):
            functions = 0
            for scope in part:
                functions |= self._doers[scope]
                for callee in local[scope].callees:
                    functions |= self._reached.get(callee, 0)
            self._reached.update(dict.fromkeys(part, functions))

        def waits(scope: Scope, facts: dict[Scope, bool]) -> bool:
            return any(all(facts.get(one) or self.waits.get(one) for one in run) for run in local[scope].plain_calls)

        self.waits |= dataflow.solve(reversed(local), lambda scope: local[scope].callees, waits, False)


@rough_project_wide
def _local(program: Program, scope: Scope) -> _Local:
    frame = program.context().frame(scope)
    try:
        effects = set(own_effects(scope))
        callees = [*scope.index.inner.values(), *call_graph.decorators_of(program, scope)]
        plain_calls = []
        for call, (role, functions, *_) in roles.calls_in(program, scope).items():
            if role == "runs_argument":
                functions = tuple(handed.scope for handed in call_graph.handed_functions(call, frame))
                role = roles.handed_role(call, frame)
            elif role == "may_wait" and roles.brings_no_work(call, scope):
                role = "outside"
            callees += functions
            if (functions or role in roles.WAITS) and not _depends_on_variables(call, scope):
                plain_calls.append(() if role in roles.WAITS else functions)
            if role in ("outside", "own", "pure") and name_suggests("asks_model", syntax.last_name(call.callee)):
                effects.add(MAY_ASK_MODEL)
            if role not in (None, "pure") and not (role == "outside" and syntax.is_discarded(call)):
                effects.add(Effect(str(role)))
        if any(_compares_time(node, frame) for node in scope.nodes if _is_ordering(node)):
            effects.add(COMPARES_TIME)
    except Unreadable:
        return _Local()
    return _Local(frozenset(effects), tuple(dict.fromkeys(callees)), tuple(plain_calls))


def _depends_on_variables(call: ir.Call, scope: Scope) -> bool:
    """Whether it stands in a handler, or in a branch on what the function is given or computes."""
    around = syntax.guards(call)
    tests = ir.walk(*filter(None, (syntax.condition_of(construct) for construct, _ in around)))
    is_handler = any(isinstance(construct, ir.Try) and arm for construct, arm in around)
    own = (node for node in tests if isinstance(node, ir.Name) and node.id in scope.body.locals)
    return is_handler or not all(map(scope.is_receiver, own))


@memoized
def _summaries(program: Program) -> _Summaries:
    return _Summaries(program)


def summary_of(program: Program, *functions: Scope) -> Summary:
    return _summaries(program).of(functions)


def may(program: Program, function: Scope, *whats: str) -> bool:
    return not summary_of(program, function).isdisjoint(map(Effect, whats))


def may_always_wait(program: Program, function: Scope) -> bool:
    """False where it waits for input only in branches on what it is given."""
    summary_of(program, function)
    return _summaries(program).waits[function]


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
                yield Effect(what, name)
        if isinstance(node, ir.Raise):
            yield THROWS
        elif (stepped := syntax.stepped(node)) and syntax.dotted(stepped) and not syntax.measured(stepped):
            yield from [Effect("steps", name)] if (name := _lasting_name(stepped, scope)) else ()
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
    elif isinstance(node, ir.Call) and (called := syntax.as_method(node)):
        if called[1] in GROWS or called[1] in SHRINKS:
            yield "raises" if called[1] in GROWS else "lowers", called[0]
    elif isinstance(node, ir.Operation) and node.operator == "del" and isinstance(node.operands[0], ir.Member):
        yield "lowers", node.operands[0].owner


def _is_ordering(node: ir.Node) -> bool:
    return isinstance(node, ir.Operation) and node.operator in syntax.COMPARISONS and not _is_of_words(node)


def _compares_time(node: ir.Node, frame: Frame) -> bool:
    parts = _through_variables(node, frame.scope, depth=3)
    return any(isinstance(part, ir.Call) and _reads_the_clock(part, frame) for part in parts)


def _reads_the_clock(call: ir.Call, frame: Frame) -> bool:
    """Itself, or in the helper that it calls."""
    program, found = frame.context.program, roles.resolved(call, frame)
    below = (one for helper in found.functions for one in roles.calls_in(program.view_of(helper), helper).values())
    return any(one.role == "clock" for one in (found, *below))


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
