"""Everything that the analyses find in one file. Each part is worked out when a rule first asks for it."""

from __future__ import annotations

from functools import cached_property

from flake8_agentcap import ir
from flake8_agentcap.analysis import syntax
from flake8_agentcap.analysis.candidates import Candidates, calls_named
from flake8_agentcap.analysis.laps.loops import HandLoop, hand_loops
from flake8_agentcap.analysis.laps.recursion import recursions
from flake8_agentcap.analysis.laps.repeaters import resends, retries
from flake8_agentcap.analysis.program import Program
from flake8_agentcap.analysis.runs import sites
from flake8_agentcap.analysis.runs.judging import judge
from flake8_agentcap.analysis.runs.sites import Site
from flake8_agentcap.analysis.scopes import Scope


class Survey:
    def __init__(self, program: Program, candidates: Candidates | None) -> None:
        self.program, self.candidates = program, candidates
        self.settings = program.settings

    @cached_property
    def calls(self) -> list[tuple[ir.Call, Scope]]:
        return list(calls_named(self.program.top, None if self.candidates is None else self.candidates.wanted))

    @cached_property
    def sites(self) -> list[Site]:
        program, found = self.program, []
        for call, scope in self.calls:
            found += sites.made_sites(program, call, scope)
            is_plain = self.candidates is not None and not self.candidates.calls_objects
            if syntax.last_name(call.callee) in program.catalog.run_methods or not is_plain:
                found += sites.run_sites(program, call, scope, judge)
        return found

    @cached_property
    def hand_loops(self) -> list[HandLoop]:
        program = self.program
        resent = (loop for call, scope in self.calls for loop in resends(program, call, scope))
        return [*hand_loops(program), *recursions(program), *retries(program), *resent]
