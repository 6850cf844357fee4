"""Runs the rules on one file that may hold an agent."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from flake8_agentcap.analysis.file_analysis import FileAnalysis
from flake8_agentcap.analysis.inventory import inventory
from flake8_agentcap.analysis.langgraph.picture import picture
from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.project.leads import EVERYTHING, Leads
from flake8_agentcap.project.opened import Opened
from flake8_agentcap.rules import RULES
from flake8_agentcap.rules.unreadable_file import as_finding
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.settings import Settings
from flake8_agentcap.verdict import Bound, FileReport, GraphPicture, Verdict

_RECURSION_LIMIT = 20_000


class Checker:
    def __init__(self, settings: Settings, lists_loops: bool) -> None:
        self._settings, self._lists_loops = settings, lists_loops

    def check(self, opened: Opened, path: str, leads: Leads) -> FileReport:
        with _room_to_work():
            analysis = FileAnalysis(self._program(opened, path), leads)
            findings = {(found.place, found.code): found for rule in RULES.values() for found in rule.check(analysis)}
            loops = tuple(inventory(analysis)) if self._lists_loops else ()
        warnings = (
            opened.project.versions.warnings_for(opened.project.front_end.language, path)
            if analysis.program.asked_versions
            else ()
        ) + tuple(sorted(analysis.program.warnings))
        return FileReport(
            tuple(sorted(findings.values(), key=lambda f: (f.place.cell, *f.place[1:3], f.code))), loops, warnings
        )

    def unreadable(self, path: str, error: Unreadable) -> FileReport:
        return FileReport((as_finding(path, error),))

    def snippet(self, opened: Opened, path: str) -> tuple[Verdict | None, str]:
        with _room_to_work():
            program = self._program(opened, path)
            program.well_known, program.lists_loops = program.catalog.snippet_names(), True
            if program.top.module.damaged:
                return None, "it does not parse"
            analysis = FileAnalysis(program, EVERYTHING)
            loops = list(inventory(analysis))
            messages = [f"{found.code} {found.message}" for rule in RULES.values() for found in rule.check(analysis)]
        if not loops:
            return None, "it holds no agent call that can be recognised"
        is_uncapped = any(loop.bound is Bound.NONE for loop in loops)
        return Verdict.UNCAPPED if is_uncapped else Verdict.SAFE, next(iter(messages), "")

    def pictures(self, opened: Opened, path: str) -> list[GraphPicture]:
        with _room_to_work():
            return [picture(built) for built in FileAnalysis(self._program(opened, path), EVERYTHING).graphs]

    def _program(self, opened: Opened, path: str) -> Program:
        program = Program(opened.project, opened.catalog(), self._settings, opened.project.module(path), opened.filter)
        program.lists_loops = self._lists_loops
        return program


@contextmanager
def _room_to_work() -> Iterator[None]:
    """Deep code needs a deep stack, and collecting garbage while trees are built wastes a third of the time."""
    limit, collects = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    gc.disable()
    try:
        yield
    except RecursionError:
        raise Unreadable("it is nested too deeply") from None
    except MemoryError:
        raise Unreadable("there is not enough memory for it") from None
    finally:
        sys.setrecursionlimit(limit)
        if collects:
            gc.enable()
