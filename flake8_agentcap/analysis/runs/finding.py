"""Finds the calls, anywhere in the project, that use an object made in one place."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, syntax, uses
from flake8_agentcap.analysis.callers import Caller
from flake8_agentcap.analysis.candidates import calls_named, catalogued
from flake8_agentcap.analysis.flow import expressions
from flake8_agentcap.analysis.flow.world import Frame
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
    scopes = top.within(syntax.word_pattern(name).search)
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


def is_member(program: Program, entry: Entry, call: ir.Call, scope: Scope) -> bool:
    """Whether the object that `call` makes is handed to a team, a graph or another agent's run."""
    catalog = program.catalog
    for top in sharers(program, call, scope):
        for other, home in catalogued(program, calls_named(top, program.leads(top.path).calls)):
            frame = program.world().frame(home)
            is_loop = any(uses.made_by(catalog.entries, other, frame)) or any(uses.run_by(other, frame))
            if is_loop and _is_given(entry, call, other, frame):
                return True
        builders = calls_named(top, catalog.builder_methods)
        if any(_is_given(entry, call, other, program.world().frame(home)) for other, home in builders):
            return True
    return False


def _is_given(entry: Entry, made: ir.Call, receiver: ir.Call, frame: Frame) -> bool:
    given = (part for item in receiver.items for part in options.elements(expressions.evaluate(item.value, frame)))
    return any(is_from(use, entry, made) for part in given for use in uses.objects(part, frame))


def is_from(use: uses.Use[Entry], entry: Entry, call: ir.Call) -> bool:
    return use.spec is entry and use.origin is not None and use.origin.call is call
