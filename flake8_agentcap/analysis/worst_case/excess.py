"""The loops whose worst case is above `max-calls`, less those that are part of another such loop."""

from __future__ import annotations

from typing import NamedTuple

from flake8_agentcap.analysis.file_analysis import FileAnalysis
from flake8_agentcap.analysis.inventory import listed_loops
from flake8_agentcap.analysis.loops.hand_loop import HandLoop
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.analysis.runs.sites import RunSite
from flake8_agentcap.analysis.worst_case import starts
from flake8_agentcap.analysis.worst_case.sums import Sum
from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.semantic.program import Program, project_wide
from flake8_agentcap.verdict import Place


class Excess(NamedTuple):
    loop: RunSite | HandLoop
    whole: Sum
    starts: frozenset[Place]  # the loop itself, or the calls that run it
    holds: frozenset[Place]  # what it starts in turn


def outermost(analysis: FileAnalysis) -> list[Excess]:
    own = _excesses(analysis)
    if not own:
        return []
    program = analysis.program
    paths = (path for path in model_calls(program).scopes if path != program.path and _is_reported(program, path))
    every = [*own, *(found for path in paths for found in _excesses_in(program, path))]
    return [found for found in own if not any(_is_part_of(found, other) for other in every)]


def _is_part_of(inner: Excess, outer: Excess) -> bool:
    return inner.starts <= outer.holds and not outer.starts <= inner.holds


def _is_reported(program: Program, path: str) -> bool:
    settings = program.settings
    return not program.project.is_test(path) and not settings.excludes(path) and settings.reports("AGC009", path)


@project_wide
def _excesses_in(program: Program, path: str) -> list[Excess]:
    try:
        return _excesses(FileAnalysis(program.shared.for_file(path)))
    except Unreadable:
        return []  # its own check says so


def _excesses(analysis: FileAnalysis) -> list[Excess]:
    found = []
    for loop in listed_loops(analysis):
        if isinstance(loop, HandLoop) or not loop.judgement.is_scripted:
            parts = starts.starts_of(analysis, loop)
            above = [part for part in parts if (part.whole.calls or 0) > (analysis.settings.max_calls or 0)]
            if above:
                whole = max((part.whole for part in above), key=lambda one: one.calls or 0)
                holds = frozenset[Place]().union(*(part.own.covers for part in above))
                found.append(Excess(loop, whole, frozenset(part.place for part in above), holds))
    return found
