"""Whether a test in a node or a router looks at something that a cycle really moves towards a limit."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import counting, measures
from flake8_agentcap.analysis.langgraph.motion import TOTALS, Motion
from flake8_agentcap.analysis.langgraph.steps import Step
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls, expressions, values


class Limit(NamedTuple):
    name: str
    truth: bool | None = None  # the test's outcome while there is room, where that is clear


def limits(motion: Motion, step: Step, test: ir.Node) -> Iterator[Limit]:
    for part in step.expanded(test):
        if measures.compares_amounts(part):
            if (found := _compared(motion, step, part)) is not None:
                yield found if part is test else Limit(found.name)
        elif isinstance(part, ir.Call) and _helper_counts(step, part):
            yield Limit(f"`{syntax.last_name(part.callee)}`")
    key = step.plain_key(test)
    if key is not None and name_suggests("count", key) and motion.way(key) == measures.DOWN:
        yield Limit(f"`{key}`", True)


def _helper_counts(step: Step, call: ir.Call) -> bool:
    sees_state = isinstance(call.callee, ir.Member) or any(step.reads_state(item.value) for item in call.items)
    if not sees_state or name_suggests("inert", syntax.spelled(call.callee)):
        return False
    name, entered = syntax.last_name(call.callee), calls.entered(call, step.frame)
    if name_suggests("enforces_limit", name) or (name_suggests("limit", name) and not entered):
        return True
    frames = (below for frame in entered for below in counting.frames_below(frame, 1))
    return any(
        counting.is_lasting_limit(node, frame) or _limits_a_field(node)
        for frame in frames
        for node in frame.scope.nodes
    )


def _limits_a_field(test: ir.Node) -> bool:
    return counting.is_limit_test(test) and any(map(_is_a_count, ir.walk(test)))


def _is_a_count(node: ir.Node) -> bool:
    name = syntax.word(node)
    return name_suggests("count", name) and not name_suggests("limit", name) and " " not in name


def _compared(motion: Motion, step: Step, test: ir.Node) -> Limit | None:
    if measures.emptiness(test)[0] is not test:
        return None
    names: list[str] = []

    def moves(side: ir.Node) -> int:
        for part in step.expanded(side):
            name, way = _measure(motion, step, part, side)
            if way:
                names.append(name)
                return way * _sign(step, side, part)
        return 0

    truth = measures.truth_with_room(test, moves)
    return None if truth is None else Limit(names[0], truth)


def _sign(step: Step, side: ir.Node, counter: ir.Node) -> int:
    """Whether the operand rises with the counter, which it may hold through a local variable."""
    is_counter = partial(operator.is_, counter)
    if direct := measures.sign(side, is_counter):
        return direct
    for name in (part for part in ir.walk(side) if isinstance(part, ir.Name) and counter in step.expanded(part)):
        inner = (measures.sign(value, is_counter) for value in step.definitions(name))
        return measures.sign(side, partial(operator.is_, name)) * next(filter(None, inner), measures.UP)
    return measures.UP


def _measure(motion: Motion, step: Step, part: ir.Node, side: ir.Node) -> tuple[str, int]:
    """What one part of an operand measures, and which way the cycle moves that."""
    if isinstance(part, ir.Call) and name_suggests("clock", syntax.spelled(part.callee)):
        return "the time", measures.UP
    held = syntax.measured(part)
    if held is not None or (isinstance(part, ir.Call) and syntax.last_name(part.callee) in TOTALS):
        is_one_reply = held is not None and syntax.last_name(held) in ("tool_calls", "content")
        growing = sorted(filter(motion.grows, step.keys(held or part)))
        return (f"`{growing[0]}`", measures.UP) if growing and not is_one_reply else ("", 0)
    if (key := step.key(part)) is not None:
        # A count kept inside a field, as in `state["meta"]["tries"]`, lasts even when it is changed in place.
        is_nested = isinstance(part.parent, ir.Member) and any(map(_is_a_count, ir.walk(side)))
        return f"`{key}`", measures.UP if is_nested else 0 if motion.is_list(key) else motion.way(key)
    if _is_a_count(part) and not isinstance(part, ir.Literal) and not step.keys(part):
        is_tally = any(isinstance(value, ir.Operation) for value in step.definitions(part))
        is_constant = isinstance(expressions.evaluate(part, step.frame), values.Const)
        return f"`{syntax.last_name(part)}`", measures.UP if is_tally or not is_constant else 0
    return "", 0
