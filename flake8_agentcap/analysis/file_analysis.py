"""Everything that the analyses find in one file. Each part is worked out when a rule first asks for it."""

from __future__ import annotations

from functools import cached_property

from flake8_agentcap import ir
from flake8_agentcap.analysis import uses
from flake8_agentcap.analysis.candidates import calls_named, catalogued
from flake8_agentcap.analysis.langgraph.graphs import BuiltGraph, built_graphs, judge_run
from flake8_agentcap.analysis.loops.loops import HandLoop, hand_loops
from flake8_agentcap.analysis.loops.recursion import recursions
from flake8_agentcap.analysis.loops.retries import resends, retries
from flake8_agentcap.analysis.runs import sites
from flake8_agentcap.analysis.runs.sites import RunSite
from flake8_agentcap.analysis.tools.exposure import Hazard, hazards
from flake8_agentcap.project.leads import Leads, declares_state
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.semantic.scopes import Scope


class FileAnalysis:
    def __init__(self, program: Program, leads: Leads) -> None:
        self.program, self.leads = program, leads
        self.settings = program.settings

    @cached_property
    def calls(self) -> list[tuple[ir.Call, Scope]]:
        """The calls that may be something in the catalog, or run it."""
        return list(catalogued(self.program, calls_named(self.program.top, self.leads.calls)))

    @cached_property
    def sites(self) -> list[RunSite]:
        program = self.program
        found: list[RunSite] = []
        for call, scope in self.calls:
            found += sites.made_sites(program, call, scope)
            is_run = syntax.last_name(call.callee) in program.catalog.run_methods
            if is_run or self.leads.calls is None or any(uses.run_by(call, program.context().frame(scope))):
                found += sites.run_sites(program, call, scope, judge_run)
        return found

    @cached_property
    def hand_loops(self) -> list[HandLoop]:
        program = self.program
        resent = (loop for call, scope in self.calls for loop in resends(program, call, scope))
        written = [*hand_loops(program), *retries(program)] if self.leads.loops else []
        return [*written, *(recursions(program) if self.leads.recursion else ()), *resent]

    @cached_property
    def graphs(self) -> list[BuiltGraph]:
        return list(built_graphs(self.program, self.program.top, self.calls))

    @cached_property
    def graphs_on_this_state(self) -> list[BuiltGraph]:
        """Other files' graphs, where this file may declare their state."""
        program = self.program
        if not self.leads.state or not declares_state(program.top.module.source.text):
            return []
        builders = program.catalog.triggers.builders
        tops = program.direct_users(*builders)
        return [built for top in tops for built in built_graphs(program, top, list(calls_named(top, builders)))]

    @cached_property
    def hazards(self) -> list[Hazard]:
        in_graphs = (hazard for built in self.graphs for hazard in built.hazards())
        found = (*hazards(self.program, self.calls, may_dispatch=self.leads.dispatch), *in_graphs)
        return [hazard for hazard in found if hazard.scope.path == self.program.top.path]
