"""Everything that the analyses find in one file. Each part is worked out when a rule first asks for it."""

from __future__ import annotations

from functools import cached_property

from flake8_agentcap import ir
from flake8_agentcap.analysis import uses
from flake8_agentcap.analysis.candidates import framework_calls
from flake8_agentcap.analysis.langgraph.graphs import BuiltGraph, builders_by_file, built_graphs, judge_run
from flake8_agentcap.analysis.loops.hand_loop import HandLoop
from flake8_agentcap.analysis.loops.loops import hand_loops
from flake8_agentcap.analysis.loops.recursion import recursions
from flake8_agentcap.analysis.loops.retries import resends, retries, timers
from flake8_agentcap.analysis.loops.scripted import excused
from flake8_agentcap.analysis.runs import sites
from flake8_agentcap.analysis.runs.sites import RunSite
from flake8_agentcap.analysis.tools.exposure import hazards
from flake8_agentcap.analysis.tools.hazards import Hazard
from flake8_agentcap.catalog import patterns
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.semantic.scopes import Scope


class FileAnalysis:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.settings = program.settings

    @cached_property
    def calls(self) -> list[tuple[ir.Call, Scope]]:
        """The calls that may be something in the catalog, or run it."""
        return framework_calls(self.program, self.program.top)

    @cached_property
    def sites(self) -> list[RunSite]:
        program = self.program
        found: list[RunSite] = []
        for call, scope in self.calls:
            found += sites.made_sites(program, call, scope)
            is_run = syntax.last_name(call.callee) in program.catalog.run_methods
            if is_run or any(uses.run_by(call, program.context().frame(scope))):
                found += sites.run_sites(program, call, scope, judge_run)
        return found

    @cached_property
    def hand_loops(self) -> list[HandLoop]:
        program = self.program
        resent = (loop for call, scope in self.calls for loop in resends(program, call, scope))
        if not _may_repeat(program):
            return list(resent)
        written = [*hand_loops(program), *retries(program), *timers(program)]
        return [excused(program, loop) for loop in (*written, *recursions(program), *resent)]

    @cached_property
    def graphs(self) -> list[BuiltGraph]:
        return list(built_graphs(self.program, self.program.top, self.calls))

    @cached_property
    def graphs_built_elsewhere(self) -> list[BuiltGraph]:
        """Other files' graphs, where this file may declare their state or hold one of their edges."""
        program = self.program
        tops = (top for top in builders_by_file(program).get(program.path, ()) if top is not program.top)
        return [built for top in tops for built in built_graphs(program, top, framework_calls(program, top))]

    @cached_property
    def hazards(self) -> list[Hazard]:
        in_graphs = (hazard for built in self.graphs for hazard in built.hazards())
        found = (*hazards(self.program, self.calls), *in_graphs)
        return [hazard for hazard in found if hazard.scope.path == self.program.top.path]


def _may_repeat(program: Program) -> bool:
    """False for a file outside the index that has no loop of its own, so that its model calls need not be found."""
    if not (program.outside and program.selects):
        return True
    index = program.index
    outline = index.outline(program.path)
    if outline.has_loop or (outline.may_recur and index.frameworks(program.path)):
        return True
    retries = {patterns.last_name(form) for form, _ in program.catalog.retries.rows()}
    return any(index.may_name(path, retries) for path in (*program.outside, *index.imported_files(program.path)))
