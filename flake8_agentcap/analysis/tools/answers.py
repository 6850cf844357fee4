"""Answers that come from outside with no question that the source shows: by an event, a socket or a generator."""

from __future__ import annotations

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import roles, syntax
from flake8_agentcap.semantic.inference import calls, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.scopes import Scope


def may_be_awaited(node: ir.Node, frame: Frame) -> bool:
    """Whether the node's value is such an answer, or stands for one that is to come."""
    if isinstance(node, ir.Operation):
        return node.operator in syntax.YIELDS and isinstance(node.parent, ir.Assign | ir.If)
    if not isinstance(node, ir.Call):
        return False
    name = syntax.last_name(node.callee)
    if name == "Promise":
        executors = (item.value for item in node.items if isinstance(item.value, ir.Function))
        return any(_is_settled_elsewhere(frame.scope.index.inner[one]) for one in executors)
    if name == "wait":
        made = (target.name for target, _ in calls.targets(node, frame) if isinstance(target, values.External))
        return any(one.endswith(".Event().wait") for one in made)
    if name == "once" or name_suggests("awaits_answer", name):
        role = roles.role_of(node, frame)
        return role == "waits" or (name != "once" and role not in (None, "runs_argument"))
    return False


def _is_settled_elsewhere(executor: Scope) -> bool:
    """Whether it hands its `resolve` to the project's other code, or listens to the keyboard."""
    resolve = next((parameter.name for parameter in executor.function.parameters), "")
    for node in (node for scope in executor.within() for node in scope.places.get(resolve, ())):
        taker = node.parent.parent if isinstance(node.parent, ir.Item) else None
        name = syntax.last_name(taker.callee) if isinstance(taker, ir.Call) else ""
        if not syntax.is_callee(node) and not name_suggests("calls_back", name):
            return True
    return any(
        syntax.trail(call.callee).endswith(("process.stdin.on", "process.stdin.once")) for call in executor.index.calls
    )


def is_handed_in(call: ir.Call, scope: Scope) -> bool:
    """For a request that has been kept: whether a parameter such as `accepted` decides if it is carried out."""
    named = {one.name for one in scope.function.parameters if name_suggests("answer", one.name)}
    return any(syntax.mentions(test, named) for test in scope.tests_before(call))


def is_run_by_a_person(function: ir.Function) -> bool:
    """Whether it is given for a click or a choice, as `{ onAccept: () => run(command) }` is."""
    item = function.parent
    if not isinstance(item, ir.Item):
        return False
    if isinstance(call := item.parent, ir.Call) and not item.name and item is not call.items[0]:
        is_a_listener = name_suggests("adds_listener", method := syntax.last_name(call.callee))
        return name_suggests("user_event", syntax.word(call.items[0].value) if is_a_listener else method)
    return name_suggests("user_event", (item.name or "").removeprefix("on")) and (item.name or "").startswith("on")
