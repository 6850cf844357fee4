"""Finds calls by name, so that functions whose text lacks the name are never lowered."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial

from flake8_agentcap import ir
from flake8_agentcap.project.signs import hands_over
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls, classes
from flake8_agentcap.semantic.inference.values import ClassValue, External, Unknown
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.scopes import Scope


def calls_named(top: Scope, names: Iterable[str] | None) -> Iterator[tuple[ir.Call, Scope]]:
    """The calls whose callee ends in one of the names or in no name; with None, every call."""
    wanted = None if names is None else frozenset(names)
    if wanted is not None and not wanted:
        return
    for scope in top.within(None if wanted is None else partial(_may_call, wanted, syntax.call_pattern(*wanted))):
        for call in (*scope.index.calls, *scope.index.handed_calls):
            if wanted is None or (name := syntax.last_name(call.callee)) in wanted or not name:
                yield call, scope


def _may_call(names: frozenset[str], called: re.Pattern[str], text: str) -> bool:
    return called.search(text) is not None or (hands_over(text) and any(name in text for name in names))


@memoized
def framework_calls(program: Program, top: Scope) -> list[tuple[ir.Call, Scope]]:
    """A module's calls that may be something in the catalog, or run it."""
    return list(catalogued(program, calls_named(top, program.leads(top.path).calls)))


def catalogued(program: Program, found: Iterable[tuple[ir.Call, Scope]]) -> Iterator[tuple[ir.Call, Scope]]:
    """Leaves out the calls that surely have nothing to do with a framework."""
    catalog = program.catalog
    for call, scope in found:
        name = syntax.last_name(call.callee)
        may_run = name in catalog.run_methods or catalog.entry_endings.has_last_name(name)
        for target, _ in calls.targets(call, program.context().frame(scope)):
            bases = classes.lineage(target)[1] if isinstance(target, ClassValue) else [target]
            is_known = any(isinstance(base, External) and catalog.is_framework(base.name) for base in bases)
            is_open = isinstance(target, Unknown) and may_run
            if is_known or is_open:
                yield call, scope
                break
