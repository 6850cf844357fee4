"""Loops that work through a plan, and themselves mark each step as dealt with. Those end when the plan does."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax

THROUGH_A_PLAN = "it works through a plan whose length the source does not show"


def marks_each_step(lap: Sequence[ir.Node]) -> bool:
    """Whether every way through marks one, and nothing there opens one again or makes a new plan."""
    nodes = ir.walk(*lap)
    words = (syntax.word(part) for node in nodes if _is_a_mark(node) for part in ir.walk(node))
    calls = (syntax.last_name(node.callee) for node in nodes if isinstance(node, ir.Call))
    if any(name_suggests("open_step", word) for word in words) or any(name_suggests("plans", one) for one in calls):
        return False
    return any(map(_is_a_mark, nodes)) and _always_marks(lap)


def _always_marks(statements: Sequence[ir.Node]) -> bool:
    """Or leaves the loop."""
    for node in statements:
        if isinstance(node, ir.If):
            arms = [node.body, node.otherwise]
        elif isinstance(node, ir.Try):
            arms = [node.final] if _always_marks(node.final) else [node.body, *(one.body for one in node.handlers)]
        else:
            arms = [node.body] if isinstance(node, ir.Loop | ir.With | ir.Block) else []
        if isinstance(node, ir.Return | ir.Raise) or (isinstance(node, ir.Jump) and not node.repeats):
            return True
        if _is_a_mark(syntax.without_await(node)) or (arms and all(map(_always_marks, arms))):
            return not isinstance(node, ir.Loop) or any(map(_is_a_mark, ir.walk(node)))
        if isinstance(node, ir.Jump) or any(_goes_round(arm, node) and not _always_marks(arm) for arm in arms):
            return False
    return False


def _goes_round(statements: Sequence[ir.Node], outer: ir.Node) -> bool:
    """Whether a `continue` among them leaves `outer`."""
    jumps = (part for part in ir.walk(*statements) if isinstance(part, ir.Jump) and part.repeats)
    return any(not syntax.is_within(jump.target, outer) for jump in jumps)


def _is_a_mark(node: ir.Node) -> bool:
    """As `step.status = DONE` or `plan.mark_failed(step)`, where the step is one that the lap has taken."""
    if isinstance(node, ir.Call):
        return bool(node.items) and name_suggests("marks_step", syntax.last_name(node.callee))
    if not isinstance(node, ir.Assign) or not isinstance(target := node.target, ir.Member) or node.value is None:
        return False
    is_fixed = isinstance(node.value, ir.Literal) or syntax.last_name(node.value).isupper()
    return is_fixed and name_suggests("step_state", syntax.word(target)) and _is_taken(target.owner)


def _is_taken(step: ir.Node) -> bool:
    """Whether it is an element that a variable picks, or a variable to which a loop around it gives its value."""
    if isinstance(step, ir.Member):
        return isinstance(step.key, ir.Name)
    loops = [outer for outer in syntax.ancestors(step) if isinstance(outer, ir.Loop)]
    given = (node.target for node in ir.walk(*loops[-1:]) if isinstance(node, ir.Assign | ir.Loop))
    return isinstance(step, ir.Name) and any(step.id in map(syntax.dotted, syntax.targets(one)) for one in given)
