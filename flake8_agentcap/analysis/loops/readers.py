"""Whether a hand-written cycle is ended from outside. A generator's is judged together with the loop that reads it."""

from __future__ import annotations

from functools import partial

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds import engine
from flake8_agentcap.analysis.bounds.cycle import YIELDS
from flake8_agentcap.analysis.bounds.errors import TRANSPORT
from flake8_agentcap.analysis.bounds.inlining import Interest
from flake8_agentcap.analysis.bounds.passes import goes_round
from flake8_agentcap.analysis.bounds.states import TooManyStates
from flake8_agentcap.analysis.loops.builder import HandWritten
from flake8_agentcap.analysis.runs import consumers
from flake8_agentcap.analysis.runs.enclosing_limits import can_be_cancelled, outer_limit
from flake8_agentcap.analysis.runs.states import NOT_SET, Reading, State
from flake8_agentcap.semantic import summaries, syntax
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.loops import FIRST_ELEMENT
from flake8_agentcap.semantic.control_flow.terms import Term
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.verdict import Bound


class _WithItsReader(HandWritten):
    def __init__(
        self, loop: ir.Node, generator: Scope, reader: ir.Loop, frame: Frame, interest: Interest | None
    ) -> None:
        super().__init__(frame, interest)
        self._loop, self._generator, self._outer = loop, generator, reader
        self.around, self.is_whole = reader, True

    def build(self) -> None:
        self.loop(self._outer)
        self.goto(self.exit)

    def loop(self, node: ir.Loop, head: Node | None = None) -> None:
        super().loop(node, Node(Kind.HEAD, self.bound(node)) if node is self._loop else head)

    def must_inline(self, callee: Scope) -> bool:
        return self._generator in summaries.summary_of(self.program, callee)

    def on_yield(self, node: ir.Operation, given: tuple[Term, ...]) -> Term:
        self.is_whole &= self.active.caller is None or not self.must_inline(self.frame.scope)
        return super().on_yield(node, given)


def limit_around(cycle: ir.Node, analysis: engine.Analysis, frame: Frame, *, is_endless: bool) -> Reading:
    is_async = frame.scope.function.is_async and (not isinstance(cycle, ir.Loop) or can_be_cancelled(cycle))
    judge = partial(_limit_in_reader, cycle, frame.scope, is_endless)
    found = outer_limit(cycle, frame, is_async=is_async, through_callers=True, judge=judge)
    if found.state is State.SET and found.unit != "seconds" and goes_round(analysis.cycle.everything, _unread):
        return found._replace(state=State.UNKNOWN, note="some laps give its reader nothing to count")
    return found


def _limit_in_reader(loop: ir.Node, generator: Scope, is_endless: bool, reader: ir.Loop, frame: Frame) -> Reading:
    alone = consumers.consumer_limit(reader, frame)
    may_end = is_endless and any(syntax.leaves(node, reader) for node in ir.walk(*reader.body))
    if not (may_end or alone.state is State.SET):
        return alone
    try:
        outcome, analysis = engine.judge(partial(_WithItsReader, loop, generator, reader, frame), Interest())
    except TooManyStates:
        return consumers.MAY_COUNT
    is_whole = isinstance(builder := analysis.cycle.builder, _WithItsReader) and builder.is_whole
    if not is_whole or all(node.kind is not Kind.HEAD for node in analysis.cycle.everything):
        return alone
    if outcome.bound is Bound.NONE:
        return alone if outcome.limits else NOT_SET  # a count of elements may well be above the ceiling for turns
    if outcome.bound is Bound.CAPPED:
        return consumers.ends_it(reader, frame)
    return consumers.MAY_COUNT if alone.state is State.SET or outcome.detail == engine.MAY_NOT_COUNT else alone


def _unread(node: Node) -> list[Node]:
    """The ways on that give a reader nothing. An answer is taken to have some part."""
    is_a_pause = node.note in (YIELDS, TRANSPORT) or node.kind is Kind.WAIT
    return [] if is_a_pause else node.next[:1] if node.note == FIRST_ELEMENT else node.next
