"""Finds the calls, anywhere in the project, that use an object made in one place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, uses
from flake8_agentcap.analysis.candidates import calls_named, framework_calls
from flake8_agentcap.catalog.model import Entry
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.callers import Caller
from flake8_agentcap.semantic.inference import expressions
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.scopes import Scope

Origin = tuple[Entry, ir.Call]  # an object's kind, and the call that makes it
_MAX_NAMES = 12


def sharers(program: Program, call: ir.Node, scope: Scope) -> Iterator[Scope]:
    """The top level of each module that may get hold of what the call makes."""
    names: dict[str, None] = {}
    pending = [_carrier(call, scope)]
    while pending and len(names) < _MAX_NAMES:
        if (name := pending.pop()) and name not in names:
            names[name] = None
            pending += _carriers_of(program, name, scope.top)
    return program.users(scope, *names)


def _carrier(node: ir.Node, scope: Scope) -> str:
    """The top-level name through which another file can reach the node's value, or ""."""
    while scope.outer is not None and scope.outer.outer is not None:
        scope = scope.outer
    if scope.outer is not None:
        node = scope.function
    statement = [node, *syntax.ancestors(node)]
    assign = next((outer for outer in reversed(statement) if isinstance(outer, ir.Assign)), None)
    if assign is None or not isinstance(assign.target, ir.Name):
        return ""
    return assign.target.id.partition("#")[0] or scope.path.rpartition("/")[2].partition(".")[0]


@memoized
def _carriers_of(program: Program, name: str, top: Scope) -> list[str]:
    """The top-level names whose statements mention this one."""
    found = (_carrier(node, scope) for scope in top.within([name]) for node in scope.places.get(name, ()))
    return list(dict.fromkeys(found))


def runs_of(program: Program, entry: Entry, call: ir.Call, scope: Scope) -> list[Caller]:
    """The calls that run the object that `call` makes."""
    tops = sharers(program, call, scope)
    return [run for top in tops for run in _runs_in(program, top, entry.runs).get((entry, call), ())]


@memoized
def _runs_in(program: Program, top: Scope, methods: tuple[str, ...]) -> dict[Origin, list[Caller]]:
    found: dict[Origin, list[Caller]] = {}
    for run, home in calls_named(top, None if "__call__" in methods else methods):
        for origin in origins(uses.run_by(run, program.context().frame(home))):
            found.setdefault(origin, []).append((run, home))
    return found


def is_member(program: Program, entry: Entry, call: ir.Call, scope: Scope) -> bool:
    """Whether the object that `call` makes is handed to a team, a graph or another agent's run."""
    return any((entry, call) in _members_in(program, top) for top in sharers(program, call, scope))


@memoized
def _members_in(program: Program, top: Scope) -> set[Origin]:
    catalog = program.catalog
    found: set[Origin] = set()
    for call, home in framework_calls(program, top):
        frame = program.context().frame(home)
        if any(uses.made_by(catalog.entries, call, frame)) or any(uses.run_by(call, frame)):
            found |= _given_to(call, frame)
    for call, home in calls_named(top, catalog.builder_methods):
        found |= _given_to(call, program.context().frame(home))
    return found


def _given_to(receiver: ir.Call, frame: Frame) -> set[Origin]:
    given = (part for item in receiver.items for part in options.elements(expressions.evaluate(item.value, frame)))
    return origins(use for part in given for use in uses.objects(part, frame))


def origins(found: Iterable[uses.Use[Entry]]) -> set[Origin]:
    return {(use.spec, use.origin.call) for use in found if use.origin is not None}


def is_from(use: uses.Use[Entry], entry: Entry, call: ir.Call) -> bool:
    return use.spec is entry and use.origin is not None and use.origin.call is call
