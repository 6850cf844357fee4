"""The units in which the `require` setting asks for a written cap, and a run has none."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from flake8_agentcap.analysis.langgraph.graphs import needs_limit
from flake8_agentcap.analysis.runs import advice, can_loop, enclosing_limits
from flake8_agentcap.analysis.runs.caps import RunCaps, caps_at, judgements_at
from flake8_agentcap.analysis.runs.sites import RunSite
from flake8_agentcap.analysis.runs.states import NOT_SET, Reading, State
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.model import Cap, Entry
from flake8_agentcap.verdict import Bound

_MEASURES = {"milliseconds": "seconds", "signal": "seconds"}


class Lack(NamedTuple):
    unit: str
    remedy: str
    attempt: Reading = NOT_SET  # what is written in that unit, and does not count


def lacks(site: RunSite) -> list[Lack]:
    use = site.judgement.use
    if site.judgement.is_scripted:
        return []
    if _is_never_run(use) and site.judgement.bound is Bound.UNPROVEN:
        return []  # A run that is out of sight may well set the cap.
    required = use.frame.context.program.settings.require
    remedies = {unit: remedy for unit in required if (remedy := next(_remedies(site, unit), None))}
    if not remedies:
        return []
    caps = caps_at(site)
    missing = [unit for unit in remedies if all(limit.measure != unit for limit in caps.written)]
    if not missing or not _can_loop(site, caps):
        return []
    attempts = {_measure(reading): reading for reading in sorted(caps.failing, key=_concern)}
    return [Lack(unit, remedies[unit], attempts.get(unit, NOT_SET)) for unit in missing]


def _concern(reading: Reading) -> tuple[bool, float]:
    return reading.state is State.HUGE, reading.amount or 0


def _measure(reading: Reading) -> str:
    if reading.amount is not None or reading.cap is None or reading.cap.unit == "condition":
        return reading.measure
    return _measure_of(reading.cap)


def _measure_of(cap: Cap) -> str:
    return _MEASURES.get(cap.unit, cap.unit)


def _can_loop(site: RunSite, caps: RunCaps) -> bool:
    if any(cap.unit == "turns" and cap.limit == 1 for cap in caps.working):
        return False
    return any(
        not can_loop.why_it_cannot_loop(found.use) and (not found.use.spec.is_graph or needs_limit(found.use))
        for found in judgements_at(site)
    )


def _remedies(site: RunSite, unit: str) -> Iterator[str]:
    """The ways to give the run a cap in that unit, best first."""
    use = site.judgement.use
    caps = [cap for cap in advice.main_caps(use) if _is_within_reach(cap, use)]
    for cap in sorted(caps, key=lambda cap: cap.unit == "signal"):
        if _measure_of(cap) == unit or (cap.helper and unit == "turns"):
            yield advice.advice_on(cap, site) + (" to a signal that a timer fires" if cap.unit == "signal" else "")
    for cap in (cap for cap in caps if cap.unit == "condition"):
        for limiter in use.spec.framework.limiter:
            if not limiter.soft and unit in map(_measure_of, limiter.caps):
                name = patterns.last_name(next(iter(patterns.expanded(limiter.calls[0]))))
                yield f"add `{name}` to `{cap.option[0].label}`"
    if unit == "seconds" and use.spec.cancellable and use.frame.scope.module.language == "python":
        starts = (found.use.run or found.use.origin for found in judgements_at(site))
        if any(started and enclosing_limits.is_awaited(started.call, started.frame) for started in starts):
            yield "put `asyncio.timeout` around it"


def _is_within_reach(cap: Cap, use: Use[Entry]) -> bool:
    """An object whose runs the project does not show cannot be given an option of its run."""
    return not _is_never_run(use) or any(option.role != "run" for option in cap.option)


def _is_never_run(use: Use[Entry]) -> bool:
    return use.spec.at == "run" and use.run is None
