"""Every loop of a file with its bound, safe ones too."""

from __future__ import annotations

import math
from collections.abc import Iterator

from flake8_agentcap.analysis import syntax
from flake8_agentcap.analysis.graphs.survey import BuiltGraph
from flake8_agentcap.analysis.runs import trails
from flake8_agentcap.analysis.runs.sites import Site
from flake8_agentcap.analysis.survey import Survey
from flake8_agentcap.verdict import Bound, ListedLoop


def inventory(survey: Survey) -> Iterator[ListedLoop]:
    for site in survey.sites:
        if site.judgement.use.spec.listed or site.judgement.is_faulty:
            yield _of_site(site)
    for built in survey.graphs if survey.program.lists_loops else ():
        if built.cycles and built.limits and all(limit.use.run is None for limit in built.limits):
            yield _of_graph(built)
    for loop in survey.hand_loops:
        row = ListedLoop(loop.scope.place(loop.node), loop.asks.framework, loop.kind, loop.bound, detail=loop.detail)
        yield row if loop.limit is None else row._replace(limit=loop.limit, unit="turns", origin="written")


def _of_site(site: Site) -> ListedLoop:
    judgement = site.judgement
    entry, cause, default = judgement.use.spec, judgement.cause, judgement.default
    name = " ".join(filter(None, (syntax.spelled(site.call.callee), entry.part)))
    row = ListedLoop(site.scope.place(site.call), entry.framework.name, name, judgement.bound)
    if judgement.bound is Bound.UNPROVEN:
        return row._replace(detail=cause.note)
    cap = cause.innermost.cap
    if default is not None and (judgement.bound is Bound.DEFAULT or cause.amount is None):
        origin = "lock file" if trails.deciding_pin(judgement) else "default"
        return row._replace(
            limit=default.turns or default.seconds, unit="turns" if default.turns else "seconds", origin=origin
        )
    if cap is not None and cause.amount is not None and math.isfinite(cause.amount):
        unit = "turns" if cap.unit == "condition" else cap.unit
        return row._replace(limit=cause.amount, unit=unit, origin="written", detail=cause.label)
    return row._replace(origin="written" if cause.label else None, detail=cause.label or cause.note)


def _of_graph(built: BuiltGraph) -> ListedLoop:
    """For a graph that this project does not run; a run has its own row."""
    row = ListedLoop(built.scope.place(built.call), built.graph.use.spec.framework.name, "cycle", Bound.CAPPED)
    guards = [cycle.guard for cycle in built.cycles if cycle.guard is not None]
    if built.unguarded:
        return _of_site(Site(built.call, built.scope, built.limits[0]))._replace(name="cycle")
    bound = Bound.CAPPED if all(guard.is_proven for guard in guards) else Bound.UNPROVEN
    return row._replace(bound=bound, detail=guards[0].what if guards else "it calls no model")
