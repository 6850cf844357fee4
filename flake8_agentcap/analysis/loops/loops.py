"""`while` and `for` loops that call a model."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import counting, measures, paths
from flake8_agentcap.analysis.asks import Ask, ask_at
from flake8_agentcap.analysis.loops import walking
from flake8_agentcap.analysis.loops.attended import waits_before_asking
from flake8_agentcap.analysis.loops.offers import withholds_tools
from flake8_agentcap.analysis.loops.terms import ALWAYS, is_infinite
from flake8_agentcap.analysis.loops.walking import ASKED, CONDITIONAL, DECIDED, FAILED, UNSURE, WAITED, LapWalker, Mark
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.analysis.paths import Paths
from flake8_agentcap.analysis.runs.enclosing_limits import outer_limit
from flake8_agentcap.analysis.runs.states import State
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls, expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.verdict import Bound

_ENDLESS = ("itertools.count", "itertools.cycle")


class HandLoop(NamedTuple):
    node: ir.Node
    scope: Scope
    kind: str  # "loop", "recursion", "retry" or "resend"
    asks: Ask
    bound: Bound
    detail: str = ""  # the flaw in its counter, what caps it, or why it is unproven
    limit: float | None = None


def hand_loops(program: Program) -> Iterator[HandLoop]:
    for scope in model_calls(program).scopes.get(program.path, ()):
        for loop in scope.index.loops:
            frame = program.context().frame(scope)
            is_open = loop.test is not None or _is_endless(loop, frame)
            is_plainly_capped = _plainly_counts(loop, frame) if is_open else _is_counted(loop)
            if not (program.lists_loops if is_plainly_capped else is_open):
                continue
            nodes = list(ir.walk(*loop.body, *filter(None, (loop.test, loop.step))))
            if not program.lists_loops and waits_before_asking(loop, nodes, frame):
                continue
            if asks := model_calls_among(nodes, frame):
                main = next((ask for ask in asks.values() if ask.is_run), next(iter(asks.values())))
                found = HandLoop(loop, scope, "loop", main, Bound.CAPPED)
                yield _judged(found, loop, nodes, asks, frame) if is_open else _counted(found, loop, frame)


def model_calls_among(nodes: list[ir.Node], frame: Frame) -> dict[ir.Call, Ask]:
    return {node: ask for node in nodes if isinstance(node, ir.Call) and (ask := ask_at(frame.context.program, node))}


def _is_endless(loop: ir.Loop, frame: Frame) -> bool:
    source = loop.iterable
    if not isinstance(source, ir.Call) or syntax.last_name(source.callee) not in ("count", "cycle", "repeat"):
        return False
    names = [target.name for target, _ in calls.targets(source, frame) if isinstance(target, values.External)]
    return any(name in _ENDLESS or (name == "itertools.repeat" and len(source.items) == 1) for name in names)


def _plainly_counts(loop: ir.Loop, frame: Frame) -> bool:
    """`for (let i = 0; i < n; i++)`, where nothing else touches `i`. It spares following the loop's calls."""
    step, test = loop.step, loop.test
    if not isinstance(step, ir.Assign) or not isinstance(test, ir.Operation) or test.operator not in ("<", "<="):
        return False
    counter = syntax.dotted(step.target)
    changed = {syntax.dotted(node.target) for node in ir.walk(*loop.body) if isinstance(node, ir.Assign)}
    counts = step.operator == "+" and syntax.dotted(test.operands[0]) == counter and counter not in changed
    return counts and not is_infinite(test, frame)


def _is_counted(loop: ir.Loop) -> bool:
    is_range = isinstance(loop.iterable, ir.Call) and syntax.dotted(loop.iterable.callee) == "range"
    return is_range and any(syntax.leaves(node, loop) for node in ir.walk(*loop.body))


def _counted(found: HandLoop, loop: ir.Loop, frame: Frame) -> HandLoop:
    given = loop.iterable.items if isinstance(loop.iterable, ir.Call) else []
    ends = [values.number(expressions.evaluate(item.value, frame)) for item in given]
    start, stop = ends if len(ends) == 2 else (0, ends[0] if len(ends) == 1 else None)
    return found._replace(detail="range", limit=None if start is None or stop is None else stop - start)


def _judged(found: HandLoop, loop: ir.Loop, nodes: list[ir.Node], asks: dict[ir.Call, Ask], frame: Frame) -> HandLoop:
    own = syntax.dotted(loop.target) if loop.target is not None else ""
    walker = LapWalker([loop, *nodes], asks, frame, loop, {own: measures.UP} if own else {})
    try:
        laps = walker.lap(loop, {frozenset({Mark("advanced", own)}) if own else paths.START})
        laps, ended = (laps, set()) if loop.test is None else walker.split(loop.test, loop, laps)
    except paths.TooManyPaths:
        return found._replace(bound=Bound.UNPROVEN, detail="it has too many paths to follow")
    ended |= walker.left(loop) | {exit_.facts for exit_ in walker.exits if not isinstance(exit_.node, ir.Raise)}
    is_model_led = _is_model_led(laps, ended)
    if _feeds_in_news(walker, nodes) if is_model_led else _takes_in_work(walker, nodes):
        return found._replace(detail="it works on new input")
    found = judged_laps(found, laps if is_model_led else {lap for lap in laps if CONDITIONAL not in lap}, walker)
    if found.bound is Bound.NONE and is_model_led and withholds_tools(nodes, walker.terms):
        return found._replace(bound=Bound.UNPROVEN, detail="it stops offering tools after a count")
    if found.bound is Bound.NONE:
        is_async = any(isinstance(n, ir.Operation) and n.operator == "await" for n in nodes)
        is_async |= any(isinstance(n, ir.Loop | ir.With) and n.is_async for n in nodes)
        outer = outer_limit(loop, frame, is_async=is_async, through_callers=True)
        if outer.state >= State.UNKNOWN:
            return found._replace(
                bound=Bound.CAPPED if outer.state is State.SET else Bound.UNPROVEN, detail=outer.note or outer.label
            )
    return found


def _is_model_led(laps: Paths, ended: Paths) -> bool:
    """Whether the model's answer decides when the loop ends, or when it turns to a person."""
    ends = any(ASKED in facts and UNSURE not in facts for facts in ended) and any(
        DECIDED in lap for lap in laps | ended
    )
    return ends or (any(WAITED in lap for lap in laps) and any(DECIDED in lap and WAITED not in lap for lap in laps))


def judged_laps(found: HandLoop, laps: Paths, walker: LapWalker) -> HandLoop:
    asking = {lap for lap in laps if ASKED in lap}
    # Failing to ask is a retry, which matters only where it lets a lap of a real loop skip its counter.
    asking |= {lap for lap in laps if FAILED in lap and asking and WAITED not in next(iter(asking))}
    unattended = {lap for lap in asking if WAITED not in lap}
    endless = walking.unbounded(unattended)
    if free := {lap for lap in endless if UNSURE not in lap}:
        return found._replace(bound=Bound.NONE, detail=walking.flaw(free, walker.counters))
    if endless:
        return found._replace(bound=Bound.UNPROVEN, detail="what may end it is optional, or set outside the loop")
    if asking and not unattended:
        return found._replace(detail="it waits for input on every lap")
    counters = sorted(
        mark.counter for lap in unattended for mark in lap if isinstance(mark, Mark) and mark.what == "tested"
    )
    return found._replace(detail=_named(counters[0]) if counters else "it only retries", limit=_limit(walker, counters))


def _named(counter: str) -> str:
    return "a deadline, a total or a list that drains" if counter == ALWAYS else counter.partition("#")[0]


def _limit(walker: LapWalker, counters: list[str]) -> float | None:
    tests = paths.tests_in(ir.walk(walker.loop)) if walker.loop and counters else []
    for test in (test for test in tests if walker.terms.meaning(test).counter == counters[0] != ALWAYS):
        amounts = (values.number(expressions.evaluate(side, walker.frame)) for side in test.children())
        if name_suggests("count", counters[0].partition("#")[0].rpartition(".")[2]):
            return next(filter(None, amounts), None)
    return None


def _takes_in_work(walker: LapWalker, nodes: list[ir.Node]) -> bool:
    """For a loop that the model does not end: whether each lap fetches something, or hands its result to a consumer."""
    if not all(ask.is_certain for ask in walker.asks.values()):
        return True
    for node in nodes:
        if isinstance(node, ir.Operation) and node.operator == "yield":
            return True
        is_used = isinstance(node, ir.Call) and not syntax.is_discarded(node) and not _is_plain(node)
        if is_used and not walker.terms.is_answer(node):
            return True
    return False


def _feeds_in_news(walker: LapWalker, nodes: list[ir.Node]) -> bool:
    """Whether each lap gives the model something fetched from outside. A loop over tool calls may too, and goes on."""
    names = (syntax.word(node) for node in nodes)
    if any(name_suggests("tool_loop", name) for name in names):
        return False
    first = min(call.order for call in walker.asks)
    for assign in (node for node in nodes if isinstance(node, ir.Assign) and node.order < first):
        source = syntax.without_await(assign.value or assign)
        if isinstance(source, ir.Call) and not walker.terms.is_answer(source) and _fetches(source, walker):
            held = {syntax.dotted(target) for target in syntax.targets(assign)}
            return any(
                isinstance(node, ir.Call) and any(syntax.mentions(item, held) for item in node.items) for node in nodes
            )
    return False


def _fetches(call: ir.Call, walker: LapWalker) -> bool:
    """As against a helper that only puts a prompt together, or a constructor."""
    frames = [below for frame in calls.entered(call, walker.frame) for below in counting.frames_below(frame, 0)]
    return (
        any(not _is_plain(made) for frame in frames for made in frame.scope.index.calls)
        if frames
        else not _is_plain(call)
    )


def _is_plain(call: ir.Call) -> bool:
    name = syntax.spelled(call.callee)
    return name_suggests("inert", name) or name_suggests("clock", name) or syntax.last_name(call.callee)[:1].isupper()
