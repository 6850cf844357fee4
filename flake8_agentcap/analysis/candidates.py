"""Finds calls by name, so that functions whose text lacks the name are never lowered."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis import syntax
from flake8_agentcap.analysis.scopes import Scope


def calls_named(top: Scope, names: Iterable[str] | None) -> Iterator[tuple[ir.Call, Scope]]:
    """The calls whose callee ends in one of the names or in no name; with None, every call."""
    wanted = None if names is None else frozenset(names)
    if wanted is not None and not wanted:
        return
    for scope in top.within(None if wanted is None else syntax.call_pattern(*wanted)):
        for call in scope.index.calls:
            if wanted is None or (name := syntax.last_name(call.callee)) in wanted or not name:
                yield call, scope
