"""The tools of one file that can do harm with nobody asked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis.tools import approvals, external_approval
from flake8_agentcap.analysis.tools.discovery import defined_tools
from flake8_agentcap.analysis.tools.dispatch import dispatched
from flake8_agentcap.analysis.tools.effects import Effect, effects, inputs_of
from flake8_agentcap.analysis.tools.sinks import DELETES_ONE, RUNS
from flake8_agentcap.semantic import call_graph
from flake8_agentcap.semantic.callers import Caller
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.semantic.scopes import Scope


class Hazard(NamedTuple):
    node: ir.Node
    scope: Scope
    name: str
    effect: Effect
    framework: str
    is_node: bool = False


def hazards(program: Program, calls: Sequence[Caller], *, may_dispatch: bool) -> Iterator[Hazard]:
    seen: set[Scope] = set()
    for defined in defined_tools(program, calls):
        tool, node, scope, framework = defined
        if tool.function is None or (tool.function.scope in seen and isinstance(node, ir.Function)):
            continue
        seen.add(tool.function.scope)
        for effect in harms(effects(call_graph.frame_of(tool.function), inputs_of(tool.function.scope.function))):
            threshold = None if effect.kind == RUNS else program.settings.approval_threshold
            if not (
                approvals.is_approved_itself(tool, threshold)
                or external_approval.is_overseen(program, defined, threshold)
            ):
                yield Hazard(node, scope, tool.name, effect, framework)
    if may_dispatch:
        yield from _hand_dispatched(program, seen)


def harms(found: list[Effect]) -> list[Effect]:
    """The first unapproved effect of each kind that matters."""
    harmful = [effect for effect in found if not effect.is_approved and effect.kind != DELETES_ONE]
    return list({effect.kind: effect for effect in reversed(harmful)}.values())


def _hand_dispatched(program: Program, seen: set[Scope]) -> Iterator[Hazard]:
    for frame, seeds, at, dispatcher in dispatched(program):
        scope = frame.scope
        if isinstance(at, ir.If):
            inline = (effect for part in at.body for effect in effects(frame, seeds, part))
            found = [effect for effect in inline if effect.expr.frame.scope is scope]
            is_at_definition = not scope.index.loops  # a function that only dispatches is itself the tool
        elif scope not in seen:
            seen.add(scope)
            found, is_at_definition = effects(frame, seeds), scope.path == dispatcher.scope.path
        else:
            continue
        place: tuple[ir.Node, Scope] = (at, dispatcher.scope)
        if is_at_definition and scope.outer is not None:
            place = (scope.function, scope.outer)
        if (harmful := harms(found)) and not external_approval.dispatcher_asks(program, dispatcher.scope):
            yield from (Hazard(*place, scope.function.name, effect, "hand-written") for effect in harmful)
