"""Calls and errors that turn to a person."""

from __future__ import annotations

from flake8_agentcap import ir
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import call_graph, roles, summaries, syntax
from flake8_agentcap.semantic.inference import expressions, values
from flake8_agentcap.semantic.inference.context import Frame


def is_question(node: ir.Node, frame: Frame) -> bool:
    """Whether the node itself does so, or may."""
    if isinstance(node, ir.Raise) and node.value is not None:
        return name_suggests("asks_person", syntax.last_name(syntax.callee_of(node.value)))
    if not isinstance(node, ir.Call):
        return False
    role = roles.role_of(node, frame)
    if role == "runs_argument":
        role = roles.handed_role(node, frame)
    if role == "own" and isinstance(node.callee, ir.Member):  # a framework's context, which the catalog may not know
        return name_suggests("asks_person", node.callee.name or "") and node.callee.name != "prompt"
    if role == "outside" and isinstance(node.callee, ir.Name):  # an import may have renamed it
        found = values.roots(expressions.evaluate(node.callee, frame))
        return any(
            isinstance(one, values.External) and name_suggests("asks_person", patterns.last_name(one.name))
            for one in found
        )
    return role in roles.QUESTIONS or (role is None and _asks_out_of_sight(node, frame))


def _asks_out_of_sight(call: ir.Call, frame: Frame) -> bool:
    """A function of the project's may ask through an event or a screen, which only its name suggests."""
    if not name_suggests("approves", syntax.last_name(call.callee)):
        return False
    callees = call_graph.callees(call, frame)
    if name_suggests("predicate", syntax.last_name(call.callee)) and not any(
        one.scope.function.is_async for one in callees
    ):
        return False
    is_shown = any(summaries.may(callee, "asks") for callee in callees)
    return not is_shown and not (callees and all(map(_always_agrees, callees)))


def _always_agrees(callee: Frame) -> bool:
    results = [found.value for found in callee.scope.index.returns]
    is_constant = all(isinstance(result, ir.Literal) and result.value is True for result in results)
    return bool(results) and is_constant and not summaries.may(callee, "throws")


def may_ask(frame: Frame) -> bool:
    """Whether the function, or one that it calls, does."""
    if summaries.may(frame, *roles.QUESTIONS):
        return True
    inner = (frame.inner(scope) for scope in frame.scope.within())
    return any(is_question(node, one) for one in inner for node in one.scope.nodes)
