"""The worst case of a listed loop: its own calls, times the loops and retries around it, whoever calls it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import uses
from flake8_agentcap.analysis.file_analysis import FileAnalysis
from flake8_agentcap.analysis.langgraph.graphs import built_graphs
from flake8_agentcap.analysis.langgraph.limits import parents_of
from flake8_agentcap.analysis.loops.hand_loop import HandLoop
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.analysis.runs.caps import judgements_at
from flake8_agentcap.analysis.runs.judging import Judgement
from flake8_agentcap.analysis.runs.sites import RunSite
from flake8_agentcap.analysis.runs.states import State
from flake8_agentcap.analysis.runs.usages import is_from
from flake8_agentcap.analysis.worst_case import sums, teams
from flake8_agentcap.analysis.worst_case.code import for_any_caller, judged_already, without_ceiling
from flake8_agentcap.analysis.worst_case.enclosing_loops import with_enclosing_loops
from flake8_agentcap.analysis.worst_case.runs import Runs
from flake8_agentcap.analysis.worst_case.sums import Sum
from flake8_agentcap.analysis.worst_case.turns import passed_on
from flake8_agentcap.catalog.model import Entry
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.computed_calls import computed_callers
from flake8_agentcap.semantic.inference import expressions
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program, memoized, project_wide
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.verdict import Bound, Place

_MAX_NESTING = 3


class Start(NamedTuple):
    place: Place  # the loop, or a call that runs it
    own: Sum
    whole: Sum  # with what is around it


def worst_case(analysis: FileAnalysis, loop: RunSite | HandLoop) -> Sum:
    return sums.most(start.whole for start in starts_of(analysis, loop))


def starts_of(analysis: FileAnalysis, loop: RunSite | HandLoop) -> list[Start]:
    lifted = _lifted(analysis.program)
    judged_already(lifted).update({one.node: one for one in analysis.hand_loops if one.excess is None})
    if isinstance(loop, HandLoop):
        return [_of_hand_loop(lifted, loop)]
    if loop.judgement.use.spec.stage_retries:
        return _of_crew_member(lifted, loop)
    found = {(one.use.run or one.use.origin or loop).call: one for one in judgements_at(loop)}
    return [_of_run(lifted, loop, judgement) for judgement in found.values()]


def _of_crew_member(program: Program, site: RunSite) -> list[Start]:
    """Its own runs, and its share in each run of a crew."""
    own = [_of_run(program, site, one) for one in judgements_at(site) if one.use.run]
    shares = [_of_run(program, crew, crew.judgement, site.call) for crew in teams.crews_of(program, site)]
    if found := [start for start in (*own, *shares) if not start.own.is_zero]:
        return found
    task = _of_run(program, site, site.judgement)
    return [task._replace(whole=task.whole.assuming("it is given one task"))]


@memoized
def _lifted(program: Program) -> Program:
    return without_ceiling(program, program.path)


def _of_run(program: Program, site: RunSite, judgement: Judgement, share_of: ir.Call | None = None) -> Start:
    use, cause, catalog = judgement.use, judgement.cause, program.catalog
    started = use.run or use.origin
    call, scope = (started.call, started.frame.scope) if started else (site.call, site.scope)
    is_inherited = (
        cause.state is State.SET
        and cause.holder is not None
        and cause.cap not in use.spec.caps
        and cause.unit == "turns"
    )
    outer_limit = cause.amount if is_inherited else None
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
        if use.spec.is_graph and not use.run:  # with all its nodes, and the limit that is bound to it
            found = [built.graph.use for built in built_graphs(program, scope.top, [(call, scope)])] or [use]
        return sums.most(map(Runs(program, outer_limit, share_of).run, found))

    own = for_any_caller(program, scope, count)
    is_run_here = use.run is not None or (use.spec.starts and not use.spec.runs)
    return Start(scope.place(call), own, with_enclosing_loops(program, own, scope, call) if is_run_here else own)


def _limits_of_parents(program: Program, entry: Entry, call: ir.Call, scope: Scope, depth: int) -> Iterator[float]:
    """Those that are written for the graphs which have it as a node, or for their runs."""
    for parent, home in parents_of(program, entry, call, scope, None) if depth else ():
        for built in built_graphs(program, home.top, [(parent, home)]):
            runs = (built.graph.use, *(limit.use for limit in built.limits))
            yield from filter(None, (passed_on(use, None) for use in runs))
            yield from _limits_of_parents(program, entry, parent, home, depth - 1)


def _reached_by_computed_names(program: Program, scope: Scope) -> list[str]:
    """The functions that ask a model, and that the scope or its helpers may run by `getattr` or the like."""
    if not (dispatchers := _dispatchers(program)):
        return []
    below = (frame.scope for frame in call_graph.below(program.context().frame(scope)))
    return [asker.function.name for helper in below for asker in dispatchers.get(helper, ()) if asker is not scope]


@project_wide
def _dispatchers(program: Program) -> dict[Scope, list[Scope]]:
    """Only for functions that nothing calls by name, since any method of a class might be meant."""
    found: dict[Scope, list[Scope]] = {}
    for asker in model_calls(program).functions:
        for site in computed_callers(program, asker) if not call_graph.callers_of(program, asker) else ():
            found.setdefault(site.scope, []).append(asker)
    return found


def _of_hand_loop(program: Program, loop: HandLoop) -> Start:
    node, scope = loop.node, loop.scope
    place = scope.place(node)
    is_endless = loop.bound is Bound.NONE and loop.excess is None
    if loop.kind in ("resend", "timer") or is_endless:
        own = sums.no_number(place, f"the source shows no number of laps for this {loop.kind}")
        return Start(place, own, own)
    if isinstance(node, ir.Loop):
        own = for_any_caller(program, scope, lambda frame: Runs(program).code.loop(node, frame))
        for name in _reached_by_computed_names(program, scope):
            own = own.assuming(f"no call by a computed name runs `{name}`")
        return Start(place, own, with_enclosing_loops(program, own, scope, node))
    if loop.kind == "retry":
        functions = (inner for inner in scope.index.inner.values() if inner.function.decorators)
        scope = min(
            (inner for inner in functions if inner.function.line >= node.line), key=lambda one: one.function.line
        )
    own = for_any_caller(program, scope, lambda frame: Runs(program).code.function(frame))
    return Start(place, own, with_enclosing_loops(program, own, scope))
