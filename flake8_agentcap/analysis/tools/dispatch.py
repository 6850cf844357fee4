"""Functions that a hand-written loop calls by the name that the model gives."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis.tools.effects import inputs_of
from flake8_agentcap.analysis.tools.taint import Sources, Taint
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import arguments, calls
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.semantic.scopes import Scope


class Dispatched(NamedTuple):
    frame: Frame
    seeds: dict[str, Sources]
    at: ir.Node  # the call that dispatches it; or the branch, where the tool is written in place
    dispatcher: Frame


def dispatched(program: Program) -> Iterator[Dispatched]:
    if not any(name_suggests("tool_loop", word) for word in program.top.words):
        return
    for scope in program.top.within():
        frame = program.context().frame(scope)
        tests = [node for node in scope.nodes if isinstance(node, ir.If) and _chooses_tool(node.test, scope)]
        looked_up = [call for call in scope.index.calls if _is_looked_up(call.callee, scope)]
        seeds = _arguments(scope) if tests or looked_up else {}
        taint = Taint(scope, seeds) if seeds else None
        for branch in tests if taint else ():
            yield Dispatched(frame, seeds, branch, frame)
        inside = [node for branch in tests for node in ir.walk(*branch.body) if isinstance(node, ir.Call)]
        for call in (*looked_up, *inside):
            if (
                taint is not None
                and any(map(taint.of, call.items))
                and not name_suggests("inert", syntax.spelled(call.callee))
            ):
                yield from (
                    Dispatched(found, _seeds(call, found, taint), call, frame) for found in calls.entered(call, frame)
                )


def _seeds(call: ir.Call, entered: Frame, taint: Taint) -> dict[str, Sources]:
    function = entered.scope.function
    given = {arguments.parameter_for(item, call, function) for item in call.items if taint.of(item)}
    is_spread = any(item.spread for item in call.items)
    return {name: sources for name, sources in inputs_of(function).items() if is_spread or name in given}


def _is_tool_name(node: ir.Node, scope: Scope) -> bool:
    name = syntax.last_name(node)
    if not name_suggests("tool_name", name):
        return False
    if isinstance(node, ir.Member):
        return name != "name" or name_suggests("tool_call", syntax.last_name(node.owner))
    values = [event.value for event in scope.index.events.get(syntax.dotted(node), ()) if event.value is not None]
    is_parameter = not values and re.search(r"(?i)tool|function|call|dispatch|execute", f"{name} {scope.function.name}")
    return bool(is_parameter) or any(isinstance(value, ir.Member) and _is_tool_name(value, scope) for value in values)


def _chooses_tool(test: ir.Node, scope: Scope) -> bool:
    comparisons = (part for part in ir.walk(test) if isinstance(part, ir.Operation) and part.operator == "==")
    return any(
        isinstance(right, ir.Literal) and _is_tool_name(left, scope)
        for left, right in (c.operands for c in comparisons)
    )


def _is_looked_up(callee: ir.Node, scope: Scope) -> bool:
    if isinstance(callee, ir.Name):
        events = scope.index.events.get(callee.id, ())
        return any(
            not isinstance(e.value, ir.Name | None) and _is_looked_up(e.value, scope) for e in events if e.rebinds
        )
    if isinstance(callee, ir.Call) and syntax.last_name(callee.callee) == "get" and callee.items:
        return _is_tool_name(callee.items[0].value, scope)
    if isinstance(callee, ir.Member) and callee.key is None:
        return callee.name in ("execute", "handler", "run", "fn", "func") and _is_looked_up(callee.owner, scope)
    return isinstance(callee, ir.Member) and callee.key is not None and _is_tool_name(callee.key, scope)


def _arguments(scope: Scope) -> dict[str, Sources]:
    """The names under which the function holds a tool call's arguments."""
    nodes = (node for node in scope.nodes if name_suggests("tool_arguments", syntax.last_name(node)))
    names = {syntax.dotted(node) for node in nodes if _is_own(node, scope)} - {""}
    return dict.fromkeys(names, frozenset({"input"}))


def _is_own(node: ir.Node, scope: Scope) -> bool:
    """As against the built-in `input`, a script's `args` or an object's own field."""
    if isinstance(node, ir.Member):
        return not scope.is_receiver(node.owner)
    values = [event.value for event in scope.index.events.get(syntax.dotted(node), ()) if event.rebinds]
    is_command_line = any(syntax.spelled(value).endswith("parse_args") for value in values if value is not None)
    return syntax.dotted(node) in scope.body.locals and not is_command_line
