"""Finds the calls, anywhere in the project, that use an object made in one place."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis import syntax, uses
from flake8_agentcap.analysis.callers import Caller
from flake8_agentcap.analysis.candidates import calls_named
from flake8_agentcap.analysis.program import Program
from flake8_agentcap.analysis.scopes import Scope
from flake8_agentcap.catalog.model import Entry

_MAX_NAMES = 12


def sharers(program: Program, call: ir.Node, scope: Scope) -> Iterator[Scope]:
    """The top level of each module that may get hold of what the call makes."""
    names: dict[str, None] = {}
    pending: list[tuple[ir.Node, Scope]] = [(call, scope)]
    while pending and len(names) < _MAX_NAMES:
        for name in _carriers(*pending.pop()):
            if name and name not in names:
                names[name] = None
                pending += _mentions(name, program.scope(scope.path) or scope)
    return program.users(scope, *names)


def _carriers(node: ir.Node, scope: Scope) -> Iterator[str]:
    """The top-level name through which another file can reach the node's value."""
    while scope.outer is not None and scope.outer.outer is not None:
        scope = scope.outer
    if scope.outer is not None:
        node = scope.function
    statement = [node, *syntax.ancestors(node)]
    assign = next((outer for outer in reversed(statement) if isinstance(outer, ir.Assign)), None)
    if assign is not None and isinstance(assign.target, ir.Name):
        yield assign.target.id.partition("#")[0] or scope.path.rpartition("/")[2].partition(".")[0]


def _mentions(name: str, top: Scope) -> list[tuple[ir.Node, Scope]]:
    scopes = top.within(syntax.word_pattern(name))
    return [
        (node, scope) for scope in scopes for node in ir.walk(*scope.body.statements) if syntax.dotted(node) == name
    ]


def runs_of(program: Program, entry: Entry, call: ir.Call, scope: Scope) -> list[Caller]:
    """The calls that run the object that `call` makes."""
    names = None if "__call__" in entry.runs else entry.runs
    found = []
    for top in sharers(program, call, scope):
        for run, home in calls_named(top, names):
            if any(is_from(use, entry, call) for use in uses.run_by(run, program.world().frame(home))):
                found.append((run, home))
    return found


def is_from(use: uses.Use[Entry], entry: Entry, call: ir.Call) -> bool:
    return use.spec is entry and use.origin is not None and use.origin.call is call
