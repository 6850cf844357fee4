"""A cycle written by hand, and what is common to judging each kind of one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis.asks import Ask
from flake8_agentcap.analysis.bounds import engine, limits
from flake8_agentcap.analysis.bounds.cycle import YIELDS
from flake8_agentcap.analysis.bounds.engine import Analysis, Outcome
from flake8_agentcap.analysis.bounds.flaws import DO_NOT_LEAVE, NEVER_ADVANCES
from flake8_agentcap.analysis.bounds.inlining import Interest
from flake8_agentcap.analysis.bounds.limits import Limit
from flake8_agentcap.analysis.bounds.passes import goes_round
from flake8_agentcap.analysis.bounds.plans import THROUGH_A_PLAN, marks_each_step
from flake8_agentcap.analysis.bounds.states import TooManyStates, plain
from flake8_agentcap.analysis.bounds.tool_withdrawal import WITHDRAWS, withdraws_tools
from flake8_agentcap.analysis.loops import readers
from flake8_agentcap.analysis.loops.builder import HandWritten
from flake8_agentcap.analysis.runs import signals
from flake8_agentcap.analysis.runs.enclosing_limits import is_read_until_an_answer
from flake8_agentcap.analysis.runs.states import State
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import cycles, roles, syntax
from flake8_agentcap.semantic.callers import in_each_context
from flake8_agentcap.semantic.control_flow.builder import CAUGHT
from flake8_agentcap.semantic.control_flow.graph import Kind, Node, reachable
from flake8_agentcap.semantic.control_flow.terms import Computed, Origin, Place, Read, Term, parts, places
from flake8_agentcap.semantic.inference import values
from flake8_agentcap.semantic.inference.context import Frame, InferenceContext
from flake8_agentcap.semantic.inference.values import Value
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.verdict import Bound, WorkingCap

_SEVERITY = [Bound.CAPPED, Bound.UNPROVEN, Bound.NONE]
_MAX_NODES_IN_CONTEXTS = 5_000
_REMOTE = "it reaches a model only by a long chain of calls"


class HandLoop(NamedTuple):
    node: ir.Node
    scope: Scope
    kind: str  # "loop", "recursion", "retry", "resend" or "timer"
    asks: Ask
    bound: Bound
    detail: str = ""  # the flaw in its counter, what caps it, or why it is unproven
    limit: float | None = None  # the most iterations that ask the model
    caps: tuple[WorkingCap, ...] = ()
    excess: WorkingCap | None = None  # with the bound `none`: its only cap, which is above the ceiling
    is_scripted: bool = False  # a test runs it on a fake model, so no rule reports it


def judged(
    program: Program, found: HandLoop, make: Callable[[Frame, Interest | None], HandWritten], home: Scope
) -> HandLoop:
    """The worst verdict among the callers of `home`, where what they pass matters."""
    if _is_out_of_reach(found) and not program.wants_every_loop:
        return found._replace(detail=_REMOTE)
    interest = Interest()
    inputs: list[Place] = []
    known: dict[str, tuple[Outcome, Analysis]] = {}
    inputs_of: dict[Analysis, list[Place]] = {}

    def ask(context: InferenceContext) -> tuple[HandLoop, bool]:
        """Callers that give the inputs the same values share one analysis."""
        builder = make(context.frame(home), None)
        key = _shown(map(builder.initial, inputs))
        if key not in known and sum(len(one.cycle.everything) for _, one in known.values()) > _MAX_NODES_IN_CONTEXTS:
            key = next(iter(known))  # what holds whoever calls
        if key not in known:
            try:
                result = engine.judge(partial(make, builder.home), interest, is_exact=program.wants_numbers)
            except TooManyStates:
                return found._replace(bound=Bound.UNPROVEN, detail=engine.TOO_MUCH), False
            inputs_of[result[1]] = _inputs(*result)
            inputs.extend(place for place in inputs_of[result[1]] if place not in inputs)
            known[key := _shown(map(builder.initial, inputs))] = result
        given = [builder.initial(place) for place in inputs_of[known[key][1]]]
        context.awaited.clear()
        for value in given:
            context.await_callers(value)
        context.consulted.intersection_update(context.awaited)
        if sum(len(one.cycle.everything) for _, one in known.values()) > _MAX_NODES_IN_CONTEXTS:
            context.awaited.clear()  # no caller would get an analysis of its own
            context.consulted.clear()
        is_open = bool(context.awaited) and not (context.assumed and known[key][0].bound is Bound.NONE)
        loop = _concluded(found, *known[key], context.frame(found.scope))
        is_undone = bool(context.assumed) and next(iter(known.values()))[0].bound is Bound.CAPPED  # by this caller
        return loop, is_open or (loop.bound is Bound.UNPROVEN and not is_undone)

    answers = (loop for loop, _ in in_each_context(program, home, ask, lambda answer: answer[1]))
    return max(answers, key=lambda loop: (_SEVERITY.index(loop.bound), loop.limit is None, loop.limit or 0))


def _inputs(outcome: Outcome, analysis: Analysis) -> list[Place]:
    """The limits, settings and counters whose first values may change the verdict. Only their callers are tried."""
    known, is_counter = analysis.places, analysis.explorer.is_number
    tests = [node for node in known.nodes if node.kind is Kind.TEST]
    if outcome.bound is Bound.CAPPED:
        tests = [limit.test for limit in outcome.limits[:1] if limit.amount is None]
    elif outcome.bound is Bound.UNPROVEN:
        doubted = {vertex.node for vertex, _ in analysis.decisions.doubtful}
        tests = [test for test in tests if test in doubted or analysis.decisions.is_of_a_counter(test)]
    expanded = (part for test in tests for part in analysis.measures.expanded(test.term, test))
    read = dict.fromkeys(part.place for part in expanded if isinstance(part, Read))
    if outcome.bound is Bound.NONE:
        return [] if outcome.limits else list(filter(is_counter, read))
    return [place for place in read if is_counter(place) or not known.stores(place)]


def _shown(given: Iterable[Value]) -> str:
    """All that an analysis can tell of the values."""
    return repr([[(type(root), values.number(root), plain(root)) for root in values.roots(value)] for value in given])


def _concluded(found: HandLoop, outcome: Outcome, analysis: Analysis, frame: Frame) -> HandLoop:
    caps = tuple(_cap(limit, outcome.turns, len(outcome.limits)) for limit in outcome.limits)
    found = found._replace(bound=outcome.bound, detail=outcome.detail)
    if outcome.detail == engine.ENDS and _has_lost_its_request(analysis):
        return found._replace(bound=Bound.UNPROVEN, detail="the way to its request could not be followed")
    if outcome.bound is not Bound.UNPROVEN and _rests_on_damage(found, analysis):
        return found._replace(bound=Bound.UNPROVEN, detail="part of its code does not parse")
    if outcome.bound is Bound.CAPPED:
        return found._replace(limit=outcome.turns, caps=caps)
    if outcome.bound is Bound.NONE:
        if caps and not analysis.decisions.is_led_by_the_model():
            turns = limits.most_turns(outcome.limits[0].counter, analysis.measures, analysis.vertices)
            return found._replace(bound=Bound.CAPPED, detail=caps[0].option, limit=turns, caps=caps)  # a batch
        if why := _doubt(found, analysis, outcome.detail):
            found = found._replace(bound=Bound.UNPROVEN, detail=why)
        elif caps:
            amount = outcome.limits[0].amount if outcome.limits[0].amount is not None else outcome.limits[0].written
            found = found._replace(excess=caps[0]._replace(limit=amount))
    outer = readers.limit_around(found.node, analysis, frame, is_endless=found.bound is Bound.NONE)
    if outer.state is State.SET:
        cap = WorkingCap(outer.unit, outer.amount, "written", outer.label)
        return found._replace(bound=Bound.CAPPED, detail=outer.label, caps=(cap,), excess=None)
    if outer.state is State.UNKNOWN and found.bound is Bound.NONE:
        return found._replace(bound=Bound.UNPROVEN, detail=outer.note, excess=None)
    return found


def _has_lost_its_request(analysis: Analysis) -> bool:
    """Whether it has none, or goes round on tool calls that must come from a request which is not known as one."""
    nodes = analysis.cycle.everything
    for part in cycles.condensed(nodes, lambda node: node.next):
        kinds = {node.kind for node in part}
        if len(part) > 1 and Kind.HEAD in kinds and Kind.ASK not in kinds:
            return _names_tool_calls(node.at.node for node in part if node.kind is Kind.TEST and node.at)
    return not any(node.kind is Kind.ASK for node in nodes)


def _rests_on_damage(found: HandLoop, analysis: Analysis) -> bool:
    """A statement that does not parse may hold a guard, or undo one."""
    if found.bound is Bound.NONE:
        return found.scope.is_damaged and any(getattr(node, "damaged", False) for node in ir.walk(found.node))
    return any(scope.is_damaged for scope in (*analysis.cycle.builder.scopes, found.scope.top))


def _cap(limit: Limit, turns: int | None, count: int) -> WorkingCap:
    is_the_only = limit.unit == "turns" and turns is not None and count == 1
    return WorkingCap(limit.unit, turns if is_the_only else limit.amount, "written", limit.label)


def _doubt(found: HandLoop, analysis: Analysis, flaw: str) -> str:
    """Why an endless cycle may yet be a service that works on new input, or may be ended by its own request."""
    builder, known, nodes = analysis.cycle.builder, analysis.places, analysis.cycle.everything
    asks = [node for node in nodes if node.kind is Kind.ASK]
    tests = [node.at.node for node in nodes if node.kind is Kind.TEST and node.at is not None]
    if withdraws_tools(analysis):
        return WITHDRAWS
    if _is_out_of_reach(found):
        return _REMOTE
    if signals.has_a_watchdog(found.node, builder.home.context.frame(found.scope)):
        return "an alarm may end it"
    if enforced := builder.effects.enforced():
        return f"a helper may end it on `{enforced[0]}`"
    made = [builder.ask_at(node.at.node) for node in asks if node.at and isinstance(node.at.node, ir.Call)]
    if found.asks.is_run and (callback := _callback_that_answers(analysis, asks)):
        return f"`{callback}` may wait for input"
    if flaw.endswith(NEVER_ADVANCES):
        return ""  # it was meant to end
    if not analysis.decisions.is_led_by_the_model():
        is_certain = any(isinstance(ask, Ask) and ask.is_certain for ask in made) or not made
        is_alone = is_certain and not _fetches(analysis)
        is_alone = is_alone and (all(node.note != YIELDS for node in nodes) or is_read_until_an_answer(builder.home))
        return "" if is_alone else "it may work on new input"
    if isinstance(found.node, ir.Loop) and marks_each_step(found.node.body):
        return THROUGH_A_PLAN
    if _names_tool_calls(tests) or flaw.startswith(DO_NOT_LEAVE):
        return ""
    given = frozenset().union(*(known.origins(node.term) for node in asks))
    is_fed = Origin.OUTSIDE in given and Origin.MODEL not in given and _fetches_on_every_lap(analysis)
    return "it may work on new input" if is_fed else ""


def _callback_that_answers(analysis: Analysis, asks: list[Node]) -> str:
    """One that the function is handed, whose code is out of sight, and whose result the next run is given."""
    home = analysis.cycle.builder.home
    stores = (store for ask in asks for place in places(ask.term) for store in analysis.places.near(place))
    made = (store.term.expr.node for store in stores if isinstance(store.term, Computed) and store.term.expr)
    names = {parameter.name for parameter in home.scope.function.parameters}
    called = (
        call
        for call in made
        if isinstance(call, ir.Call) and call in home.scope.index.calls and syntax.dotted(call.callee) in names
    )
    return next((syntax.spelled(call) for call in called if not roles.resolved(call, home).functions), "")


def _fetches_on_every_lap(analysis: Analysis) -> bool:
    def is_fetched(part: Term) -> bool:
        is_new = isinstance(part, Computed) and part.origin is not Origin.PURE
        return is_new and Origin.OUTSIDE in analysis.places.origins(part)

    idle = {node for node in analysis.cycle.everything if not any(map(is_fetched, parts(node.term)))}
    return not goes_round(idle, lambda node: (target for target in node.next if target in idle))


def _is_out_of_reach(found: HandLoop) -> bool:
    """Whether its model is too far away for a finding, and its own function does not test for tool calls."""
    tests = (node.test for node in found.scope.nodes if isinstance(node, ir.If | ir.Loop) and node.test)
    return found.asks.is_remote and not _names_tool_calls(tests)


def _names_tool_calls(tests: Iterable[ir.Node]) -> bool:
    return any(name_suggests("tool_loop", syntax.word(part)) for part in ir.walk(*tests))


def _fetches(analysis: Analysis) -> bool:
    """Whether a lap takes something from outside: before it asks the model, or in the loop's own function."""
    nodes, home = analysis.cycle.everything, analysis.cycle.builder.home.scope
    early = set(reachable(nodes[:1], lambda node: node.kind is not Kind.ASK and node.note != CAUGHT))
    for node in (node for node in nodes if node.kind in (Kind.STORE, Kind.ASK)):
        origins = analysis.places.origins(node.term)
        is_own = node.at is not None and node.at.frame.scope is home and not isinstance(node.at.node, ir.Handler)
        if Origin.OUTSIDE in origins and (node in early or (is_own and Origin.MODEL not in origins)):
            return True
    return False
