"""Whether the loop that reads a run's messages ends the run: at once, on a count or a deadline, or by a person."""

from __future__ import annotations

from functools import partial

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds.cycle import CycleBuilder
from flake8_agentcap.analysis.bounds.engine import Analysis
from flake8_agentcap.analysis.bounds.inlining import Interest
from flake8_agentcap.analysis.bounds.passes import built
from flake8_agentcap.analysis.bounds.states import TooManyStates
from flake8_agentcap.analysis.runs.states import NOT_SET, Reading, State
from flake8_agentcap.semantic import roles, syntax
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.terms import Computed, Origin, Place, Term
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import BoundExpr
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.verdict import Bound

_STOPS_THE_RUN = ("abort", "interrupt", "close", "cancel")
_NAME = "the loop that reads it"
MAY_COUNT = Reading(State.UNKNOWN, note=f"{_NAME} may count")


class _Consumer(CycleBuilder):
    iterations_per_turn = 100

    def __init__(self, loop: ir.Loop, frame: Frame, interest: Interest | None) -> None:
        super().__init__(frame, interest)
        self.around = self._loop = loop

    def build(self) -> None:
        self.loop(self._loop, Node(Kind.HEAD, self.bound(self._loop)))
        self.goto(self.exit)

    def next_element(self, loop: ir.Loop, element: Place) -> None:
        if loop is self._loop:
            self.emit(Node(Kind.ASK))
            self.store(element, Computed(Origin.MODEL))

    def call(self, call: ir.Call, into: Place | None) -> Term | None:
        if self._loop.iterable is not None and syntax.is_within(call, self._loop.iterable):
            return Computed(Origin.MODEL)  # Inlined, an endless stream would never get to its reader.
        if _stops_the_run(call, self._loop):
            self.goto(self.exit)
        return (
            Computed(Origin.PURE)
            if syntax.last_name(call.callee) in _STOPS_THE_RUN and not call.items
            else super().call(call, into)
        )


def _stops_the_run(node: ir.Node, loop: ir.Loop) -> bool:
    """Only where something decides it: one that follows every message does not keep the next turn from starting."""
    is_a_stop = isinstance(node, ir.Call) and syntax.last_name(node.callee) in _STOPS_THE_RUN
    return is_a_stop and any(guard is not loop and syntax.is_within(guard, loop) for guard, _ in syntax.guards(node))


def consumer_limit(loop: ir.Loop, frame: Frame) -> Reading:
    """Worked out once, where the callers that are assumed give the loop's function nothing."""
    assumed = {definition.node for definition in frame.context.assumed}
    around: Frame | None = frame
    while around and not around.invocation and assumed.isdisjoint((around.scope.function, around.scope.owner)):
        around = around.outer
    return _limit(loop, frame) if around else _for_any_caller(frame.context.program, loop, frame.scope)


@memoized
def _for_any_caller(program: Program, loop: ir.Loop, scope: Scope) -> Reading:
    return _limit(loop, program.context().frame(scope))


def ends_on_an_answer(loop: ir.Loop, frame: Frame) -> bool:
    """Whether only what it reads can make the loop leave."""
    analysis = _analysis(loop, frame)
    return analysis is not None and analysis.outcome().bound is Bound.NONE and analysis.decisions.is_led_by_the_model()


def _analysis(loop: ir.Loop, frame: Frame) -> Analysis | None:
    try:
        return Analysis(built(partial(_Consumer, loop, frame), Interest()))
    except TooManyStates:
        return None


def _limit(loop: ir.Loop, frame: Frame) -> Reading:
    nodes = ir.walk(*loop.body)
    made = (roles.role_of(node, frame) for node in nodes if isinstance(node, ir.Call))
    can_end = any(syntax.leaves(node, loop) or _stops_the_run(node, loop) for node in nodes)
    if not can_end and not any(role in (None, "asks", "stops") for role in made):
        return NOT_SET
    if (analysis := _analysis(loop, frame)) is None:
        return Reading(State.UNKNOWN, note=f"following {_NAME} is past the limit of work")
    if analysis.outcome().bound is Bound.CAPPED:
        return ends_it(loop, frame)
    return MAY_COUNT if analysis.may_be_counted() else NOT_SET


def ends_it(loop: ir.Loop, frame: Frame) -> Reading:
    return Reading(State.SET, origin=BoundExpr(loop, frame), name=_NAME)
