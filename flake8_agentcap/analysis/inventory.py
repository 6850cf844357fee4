"""Every loop of a file with its bound, safe ones too."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap.analysis import options, uses
from flake8_agentcap.analysis.file_analysis import FileAnalysis
from flake8_agentcap.analysis.langgraph.graphs import BuiltGraph
from flake8_agentcap.analysis.runs import trails
from flake8_agentcap.analysis.runs.sites import RunSite
from flake8_agentcap.analysis.runs.states import Reading, State
from flake8_agentcap.semantic import syntax
from flake8_agentcap.verdict import Bound, ListedLoop


def inventory(analysis: FileAnalysis) -> Iterator[ListedLoop]:
    yield from (_of_site(site) for site in analysis.sites if site.judgement.is_faulty or _is_a_loop_of_its_own(site))
    for built in analysis.graphs if analysis.program.lists_loops else ():
        if built.cycles and built.limits and all(limit.use.run is None for limit in built.limits):
            yield _of_graph(built)
    for loop in analysis.hand_loops:
        row = ListedLoop(loop.scope.place(loop.node), loop.asks.framework, loop.kind, loop.bound, detail=loop.detail)
        yield row if loop.limit is None else row._replace(limit=loop.limit, unit="turns", origin="written")


def _is_a_loop_of_its_own(site: RunSite) -> bool:
    use = site.judgement.use
    members = [member for option in use.spec.members for member in options.elements(options.read(use, option))]
    return use.spec.listed and not (members and all(any(uses.objects(member, use.frame)) for member in members))


def _of_site(site: RunSite) -> ListedLoop:
    judgement = site.judgement
    entry, cause, default = judgement.use.spec, judgement.cause, judgement.default
    name = " ".join(filter(None, (syntax.spelled(site.call.callee), entry.part)))
    row = ListedLoop(site.scope.place(site.call), entry.framework.name, name, judgement.bound)
    if judgement.bound is Bound.UNPROVEN:
        return row._replace(detail=cause.note)
    row = row._replace(detail=_detail(cause))
    if cause.amount is not None and cause.state in (State.SET, State.HUGE):
        return row._replace(limit=cause.amount, unit=cause.unit, origin="written")
    if default is not None:
        origin = "lock file" if (pin := trails.deciding_pin(judgement)) and pin.is_locked else "default"
        unit = "turns" if default.turns else "seconds"
        return row._replace(limit=default.turns or default.seconds, unit=unit, origin=origin)
    return row._replace(origin="written" if cause.label and cause.state is not State.IGNORED else None)


def _detail(cause: Reading) -> str:
    if cause.state is State.IGNORED:
        return f"{cause.label} is ignored"
    if cause.state is State.OFF:
        return f"{cause.label} is {cause.note}" if cause.note else f"{cause.label} never counts"
    return "" if cause.state is State.ABSENT else cause.label or cause.note


def _of_graph(built: BuiltGraph) -> ListedLoop:
    """For a graph that this project does not run; a run has its own row."""
    row = ListedLoop(built.scope.place(built.call), built.graph.use.spec.framework.name, "cycle", Bound.CAPPED)
    guards = [cycle.guard for cycle in built.cycles if cycle.guard is not None]
    if built.unguarded:
        return _of_site(RunSite(built.call, built.scope, built.limits[0]))._replace(name="cycle")
    bound = Bound.CAPPED if all(guard.is_proven for guard in guards) else Bound.UNPROVEN
    return row._replace(bound=bound, detail=guards[0].what if guards else "it calls no model")
