"""Whether a function of the user's, which a framework calls on every turn, ends the run on a count."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from typing import cast

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds.cycle import CycleBuilder
from flake8_agentcap.analysis.bounds.engine import Analysis
from flake8_agentcap.analysis.bounds.inlining import Interest
from flake8_agentcap.analysis.bounds.passes import built
from flake8_agentcap.analysis.bounds.states import TooManyStates
from flake8_agentcap.analysis.runs import amounts
from flake8_agentcap.analysis.runs.states import NOT_SET, Reading, State, strongest
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.catalog.model import Cap
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.terms import (
    ANY,
    Computed,
    Constant,
    Operation,
    Origin,
    Place,
    Read,
    Variable,
)
from flake8_agentcap.semantic.inference import classes, containers, expressions, values
from flake8_agentcap.semantic.inference.values import Closure, Const, Value
from flake8_agentcap.semantic.program import Program, project_wide
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.verdict import Bound

_RECEIVER, _GIVEN, _ANSWER = (Variable(name, None) for name in ("self", "#given", "#answer"))
_MAX_NODES = 800
_MAY_COUNT = Reading(State.UNKNOWN, note="a callback may count")


class _Callbacks(CycleBuilder):
    """Each turn calls the functions. `ends_on` is the answer that ends the run."""

    def __init__(self, functions: list[Closure], ends_on: bool, interest: Interest | None) -> None:
        super().__init__(call_graph.frame_of(functions[0]), interest)
        self._functions, self._ends_on = functions, ends_on

    def build(self) -> None:
        self.resume(head := Node(Kind.HEAD))
        self.emit(Node(Kind.ASK))
        for place in sorted(filter(_grows, self.interest.tested if self.interest else ()), key=str):
            self.store(
                place, Operation("+", (Read(place), Constant(1) if _counts_turns(place) else Computed(Origin.MODEL)))
            )
        for closure in self._functions:
            function = closure.scope.function
            given = {parameter.name: Place(_GIVEN, (parameter.name,)) for parameter in function.parameters}
            given |= {function.receiver: Place(_RECEIVER)} if function.receiver else {}
            self.enter(call_graph.frame_of(closure), None, Place(_ANSWER), given)
            if len(self._functions) == 1 or any(map(_is_a_comparison, closure.scope.nodes)):
                onward = Node()
                self.test(
                    Read(Place(_ANSWER)), function, *((self.exit, onward) if self._ends_on else (onward, self.exit))
                )
                self.end = onward
        self.goto(head)

    def can_inline(self, callees: Sequence[Scope]) -> bool:
        if self.size > _MAX_NODES:
            raise TooManyStates
        return super().can_inline(callees)

    def initial(self, place: Place) -> Value:
        return Const(0) if place.root == _GIVEN and _grows(place) else super().initial(place)


def _grows(place: Place) -> bool:
    """What a framework hands to a callback and adds to on every turn: its history, and the totals that it keeps."""
    if place.root != _GIVEN or ANY in place.path:
        return False
    return (
        not name_suggests("one_answer", place.name) if place.is_size else name_suggests("framework_total", place.name)
    )


def _counts_turns(place: Place) -> bool:
    return not name_suggests("tokens", place.name) and not name_suggests("cost", place.name)


def _is_a_comparison(node: ir.Node) -> bool:
    return isinstance(node, ir.Operation) and node.operator in syntax.COMPARISONS


def counted_by(value: Value, ends_on: tuple[bool, ...] = (True, False)) -> Reading:
    """`ends_on` has the answers of which one ends the run."""
    functions = [one for one in call_graph.functions_of(value) if one.scope.function.name != classes.INITIALISER]
    if len(functions) > 1:
        program, methods = functions[0].outer.context.program, tuple(one.scope for one in functions)
        if (found := _for_any_object(program.view_of(methods[0]), methods, ends_on)) is not None:
            return found
        key = counted_by, methods, ends_on, _settings_of(value, 3)  # most callers build it alike
        if key not in program.answers:
            program.answers[key] = _strongest(functions, ends_on) or _MAY_COUNT
        return cast(Reading, program.answers[key])
    return _strongest(functions, ends_on) or _MAY_COUNT if functions else NOT_SET


def _settings_of(value: Value, depth: int) -> Hashable:
    """The constants that an object is built from."""
    found: set[Hashable] = set()
    for root in values.roots(value):
        given: Iterable[Value] = containers.entries(root)[0].values() if isinstance(root, values.Mapping) else ()
        if isinstance(root, values.Instance) and (made := root.invocation) is not None:
            given = (expressions.evaluate(item.value, made.frame) for item in made.call.items)
            found.add(made.call)
        parts = tuple(_settings_of(one, depth - 1) for one in given) if depth else ()
        found.add((type(root).__name__, root.value if isinstance(root, Const) else parts))
    return frozenset(found)


@project_wide
def _for_any_object(program: Program, methods: tuple[Scope, ...], ends_on: tuple[bool, ...]) -> Reading | None:
    """None where the class counts, so that its arguments matter. A program may have dozens of hooks that do not."""
    found = _strongest([Closure(one, program.context().frame(one.outer or one)) for one in methods], ends_on)
    is_large = sum(len(one.nodes) for one in methods) > _MAX_NODES
    if found is not None and found.state is State.ABSENT:
        return NOT_SET
    return _MAY_COUNT if found is None or (is_large and found.state is State.UNKNOWN) else None


def _strongest(functions: list[Closure], ends_on: tuple[bool, ...]) -> Reading | None:
    """None past the limit of work."""
    try:
        return strongest(_counted(functions, answer) for answer in ends_on)
    except TooManyStates:
        return None


def may_count(value: Value) -> bool:
    return counted_by(value).state is not State.ABSENT


def _counted(functions: list[Closure], ends_on: bool) -> Reading:
    analysis = Analysis(built(partial(_Callbacks, functions, ends_on), Interest()))
    outcome = analysis.outcome()
    if outcome.limits:
        limit, settings = outcome.limits[0], analysis.cycle.builder.frame.context.program.settings
        amount = limit.amount if limit.amount is not None else limit.written
        if limit.unit == "turns" and amount is not None:
            return amounts.read_constant(Cap(), Const(amount, limit.test.at), settings)
        return Reading(State.SET if outcome.bound is Bound.CAPPED else State.HUGE, origin=limit.test.at)
    for test in (node for node in analysis.places.nodes if node.kind is Kind.TEST):
        comparison = analysis.measures.comparison(test)
        if (
            comparison is not None
            and comparison.difference.terms
            and abs(comparison.difference.constant) == float("inf")
        ):
            return amounts.read_constant(
                Cap(), Const(float("inf"), test.at), analysis.cycle.builder.frame.context.program.settings
            )
    is_hinted = any(_hints_at_a_count(node) for closure in functions for node in closure.scope.nodes)
    return _MAY_COUNT if is_hinted or analysis.may_be_counted() else NOT_SET


def _hints_at_a_count(test: ir.Node) -> bool:
    """A comparison with what the framework hands over, whose meaning only its name suggests."""
    if not isinstance(test, ir.Operation) or test.operator not in syntax.ORDERINGS:
        return False
    parts = (part for part in ir.walk(test) if not isinstance(part.parent, ir.Member) or syntax.measured(part.parent))
    handed = [syntax.last_name(part) for part in parts if isinstance(part, ir.Member | ir.Name)]
    return any(name_suggests("count", name) or name_suggests("spending", name) for name in handed)
