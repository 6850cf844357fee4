"""The worst case of a listed loop: its own calls, times the loops and retries around it, whoever calls it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import uses
from flake8_agentcap.analysis.file_analysis import FileAnalysis
from flake8_agentcap.analysis.langgraph.graphs import built_graphs
from flake8_agentcap.analysis.langgraph.limits import parents_of
from flake8_agentcap.analysis.loops.hand_loop import HandLoop
from flake8_agentcap.analysis.runs.caps import judgements_at
from flake8_agentcap.analysis.runs.judging import Judgement
from flake8_agentcap.analysis.runs.sites import RunSite
from flake8_agentcap.analysis.runs.states import State
from flake8_agentcap.analysis.runs.usages import is_from
from flake8_agentcap.analysis.worst_case import sums
from flake8_agentcap.analysis.worst_case.code import (
    functions_entered,
    judged_already,
    loops_that_repeat,
    without_ceiling,
)
from flake8_agentcap.analysis.worst_case.runs import Runs
from flake8_agentcap.analysis.worst_case.sums import Sum
from flake8_agentcap.analysis.worst_case.turns import allowances
from flake8_agentcap.catalog.model import Entry
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.callers import in_each_context
from flake8_agentcap.semantic.dispatch import Resolution
from flake8_agentcap.semantic.inference import expressions
from flake8_agentcap.semantic.inference.context import Frame, InferenceContext
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.references import CallSite
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.verdict import Bound, Place

_MAX_CALLERS, _MAX_NESTING = 300, 3


class Start(NamedTuple):
    place: Place  # the loop, or a call that runs it
    own: Sum
    whole: Sum  # with what is around it


def worst_case(analysis: FileAnalysis, loop: RunSite | HandLoop) -> Sum:
    return sums.most(start.whole for start in starts_of(analysis, loop))


def starts_of(analysis: FileAnalysis, loop: RunSite | HandLoop) -> list[Start]:
    lifted = _lifted(analysis.program)
    functions_entered(lifted).clear()
    judged_already(lifted).update({one.node: one for one in analysis.hand_loops if one.excess is None})
    if isinstance(loop, HandLoop):
        return [_of_hand_loop(lifted, loop)]
    found = {(one.use.run or one.use.origin or loop).call: one for one in judgements_at(loop)}
    return [_of_run(lifted, loop, judgement) for judgement in found.values()]


@memoized
def _lifted(program: Program) -> Program:
    return without_ceiling(program, program.path)


def _of_run(program: Program, site: RunSite, judgement: Judgement) -> Start:
    use, cause, catalog = judgement.use, judgement.cause, program.catalog
    started = use.run or use.origin
    call, scope = (started.call, started.frame.scope) if started else (site.call, site.scope)
    is_inherited = (
        cause.state is State.SET
        and cause.holder is not None
        and cause.cap not in use.spec.caps
        and cause.unit == "turns"
    )
    outer_limit = int(cause.amount) if is_inherited and cause.amount else None
    if use.run is None and use.spec.is_graph:
        outer_limit = max(_limits_of_parents(program, use.spec, call, scope, _MAX_NESTING), default=outer_limit)

    def count(frame: Frame) -> Sum:
        made = uses.made_by(catalog.entries, call, frame, catalog.entry_endings)
        frame.context.await_callers(expressions.evaluate(call.callee, frame))
        found = [one for one in (uses.run_by(call, frame) if use.run else made) if one.spec is use.spec or use.run]
        if call is not site.call:
            found = [one for one in found if is_from(one, use.spec, site.call)]
        if not found:
            return sums.no_number(scope.place(call), f"the source does not show what `{syntax.spelled(call)}` runs")
        runs = Runs(program, outer_limit)
        return sums.most(runs.run(use if use.spec.is_graph and not use.run else one) for one in found)

    own = _for_any_caller(program, scope, count)
    is_run_here = use.run is not None or (use.spec.starts and not use.spec.runs)
    return Start(scope.place(call), own, _Around(program).call(own, call, scope) if is_run_here else own)


def _limits_of_parents(program: Program, entry: Entry, call: ir.Call, scope: Scope, depth: int) -> Iterator[int]:
    """Those that are written for the graphs which have it as a node, or for their runs."""
    for parent, home in parents_of(program, entry, call, scope, None) if depth else ():
        for built in built_graphs(program, home.top, [(parent, home)]):
            for use in (built.graph.use, *(limit.use for limit in built.limits)):
                yield from (one.limit for one in allowances(use, None) if not one.is_default)
            yield from _limits_of_parents(program, entry, parent, home, depth - 1)


def _of_hand_loop(program: Program, loop: HandLoop) -> Start:
    node, scope = loop.node, loop.scope
    place = scope.place(node)
    is_endless = loop.bound is Bound.NONE and loop.excess is None
    if loop.kind == "resend" or is_endless:
        own = sums.no_number(place, f"the source shows no number of laps for this {loop.kind}")
        return Start(place, own, own)
    around = _Around(program)
    if isinstance(node, ir.Loop):
        own = _for_any_caller(program, scope, lambda frame: Runs(program).code.loop(node, frame))
        return Start(place, own, around.call(own, node, scope))
    if loop.kind == "retry":
        functions = (inner for inner in scope.index.inner.values() if inner.function.decorators)
        scope = min(
            (inner for inner in functions if inner.function.line >= node.line), key=lambda one: one.function.line
        )
    own = _for_any_caller(program, scope, lambda frame: Runs(program).code.function(frame))
    return Start(place, own, around.callers(own, scope))


def _for_any_caller(program: Program, scope: Scope, count: Callable[[Frame], Sum]) -> Sum:
    def ask(context: InferenceContext) -> Sum:
        return count(context.frame(scope))

    found = sums.most(in_each_context(program, scope, ask, lambda one: not one.is_proven))
    if found.calls is not None:
        return found
    # The callers may give a figure where they prove nothing.
    return sums.most(in_each_context(program, scope, ask, lambda one: one.calls is None))


class _Around:
    """What starts a piece of code again and again: in its function, and along the costliest chain of callers."""

    def __init__(self, program: Program) -> None:
        self._program, self._code = program, Runs(program).code
        self._active: list[Scope] = []
        self._followed = 0

    def call(self, found: Sum, node: ir.Node, scope: Scope) -> Sum:
        if found.calls is None:
            return found
        frame = self._program.context().frame(scope)
        for loop in loops_that_repeat(node):
            found = self._laps(found, loop, scope)
        return self.callers(self._code.repeated(found, frame), scope)

    def _laps(self, lap: Sum, loop: ir.Loop, scope: Scope) -> Sum:
        return _for_any_caller(self._program, scope, lambda frame: self._code.laps(loop, frame, lap))

    def callers(self, found: Sum, scope: Scope) -> Sum:
        if found.calls is None:
            return found
        if scope in self._active:
            return found.assuming(f"`{scope.function.name}` is not entered again")
        self._active.append(scope)
        sites = [site for site in call_graph.callers_of(self._program, scope) if self._is_a_start(site, scope)]
        self._followed += len(sites)
        if self._followed > _MAX_CALLERS:
            sites, found = [], found.assuming("its further callers do not repeat it")
        through = [self._through(found, site) for site in sites]
        self._active.pop()
        return sums.most([found, *through])

    def _is_a_start(self, site: CallSite, callee: Scope) -> bool:
        """An agent that runs it as a tool is a loop of its own, and so is a test."""
        project = self._program.project
        if project.is_test(site.scope.path) and not project.is_test(self._program.path):
            return False
        is_counted = site.scope is callee and self._code.recursion_in(callee) is not None
        return site.kind != "option" and site.resolution is not Resolution.NAME and not is_counted

    def _through(self, found: Sum, site: CallSite) -> Sum:
        if site.kind == "callback":
            frame = self._program.context().frame(site.scope)
            if not call_graph.callees(site.call, frame):
                repeated = self._code.handed(site.call, frame, found)
                if repeated is None:
                    return found  # a server or an event starts it
                found = repeated
        return self.call(found, site.call, site.scope)
