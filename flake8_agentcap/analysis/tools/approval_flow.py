"""Whether a person's "no" keeps a call from running, judged on the control-flow graph of its function."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds.passes import built
from flake8_agentcap.analysis.bounds.places import Places
from flake8_agentcap.analysis.bounds.states import Explorer, TooManyStates, Vertex
from flake8_agentcap.analysis.tools import answers, bypasses, questions
from flake8_agentcap.analysis.tools.approval_graph import (
    ACTS,
    ASKS,
    MAY_ASK,
    PAUSES,
    Case,
    WayBuilder,
    is_unreadable,
    twins_of,
)
from flake8_agentcap.analysis.tools.sinks import Guard, strongest
from flake8_agentcap.analysis.tools.taint import Taint
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import dataflow, roles, syntax
from flake8_agentcap.semantic.control_flow.graph import Kind
from flake8_agentcap.semantic.control_flow.terms import Origin
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program, memoized


def approval_before(target: ir.Node, frame: Frame, case: Case) -> Guard | None:
    """None if this tool never gets as far as the target."""
    marks = (syntax.spelled(syntax.callee_of(mark)) for mark in frame.scope.function.decorators)
    if any(name_suggests("asks_person", mark) for mark in marks):
        return "approval"
    if isinstance(target, ir.Function) and questions.is_given_the_answer(target, frame):
        return "approval"
    if isinstance(target, ir.Function) and answers.is_run_by_a_person(target):
        return "unproven"
    deciding = _deciding_in(frame.context.program, frame, case.taint)
    last = max(one.order for one in (target, *twins_of(target, frame.scope)))
    if not case.is_for_another and not any(case.after < order < last for order in deciding):
        return "unproven" if case.is_dispatcher and bypasses.is_opted_into(target, frame) else "none"
    way = WayBuilder(target, frame, case)
    places = Places(built(lambda _: way, None))
    try:
        vertices = Explorer(places, counts=False).explore()
    except TooManyStates:
        return "unproven"
    acting = _leading_to(vertices, ACTS)
    if not acting:
        return None if case.is_dispatcher else "approval" if _leading_to(vertices, ASKS) else "limit"
    guard = strongest(*(guard for vertex in vertices for guard in _guards_at(vertex, acting, places, case)))
    return "none" if guard == "none" or _can_be_avoided(vertices, acting, places, way) else guard


def _can_be_avoided(vertices: list[Vertex], acting: set[Vertex], places: Places, way: WayBuilder) -> bool:
    """Whether some request gets to the action, though every other test leads to a question if it can."""

    def is_stopped(vertex: Vertex, stopped: dict[Vertex, bool]) -> bool:
        node, onward = vertex.node, {index: stopped[target] for index, target in vertex.next}
        if node.note == PAUSES:
            return True
        if node.kind is Kind.TEST and len(onward) == 2 and Origin.PERSON in places.origins(node.term):
            return any(stopped[target] or target not in acting for _, target in vertex.next)
        if node.kind is Kind.TEST and len(onward) == 2 and any(onward.values()) and (chosen := way.outcomes(node)):
            return all(onward[index] or target not in acting for index, target in vertex.next if (not index) in chosen)
        return any(onward.values())

    following = {vertex: [target for _, target in vertex.next] for vertex in vertices}
    return not dataflow.solve(reversed(vertices), following.__getitem__, is_stopped, False)[vertices[0]]


def _guards_at(question: Vertex, acting: set[Vertex], places: Places, case: Case) -> Iterator[Guard]:
    note = question.node.note
    if question.node.kind is not Kind.MARK or note not in (ASKS, MAY_ASK, PAUSES):
        return
    if question not in acting:
        # The run is paused, and the tool called again with the answer.
        yield "approval" if note == PAUSES and not case.is_dispatcher else "none"
    elif note == PAUSES:
        yield "unproven"
    if question in acting or note != PAUSES:
        ahead = [question]
        seen = set(ahead)
        for vertex in ahead:
            sides = {target in acting for _, target in vertex.next}
            if vertex.node.kind is Kind.TEST and len(sides) == 2 and Origin.PERSON in places.origins(vertex.node.term):
                yield "approval" if note == ASKS else "unproven"
                return
            ahead += [target for _, target in vertex.next if target not in seen]
            seen.update(target for _, target in vertex.next)


def _leading_to(vertices: list[Vertex], note: str) -> set[Vertex]:
    before: dict[Vertex, list[Vertex]] = {}
    for vertex in vertices:
        for _, target in vertex.next:
            before.setdefault(target, []).append(vertex)
    pending = [vertex for vertex in vertices if vertex.node.note == note]
    found = set(pending)
    for vertex in pending:
        pending += [other for other in before.get(vertex, ()) if other not in found]
        found.update(before.get(vertex, ()))
    return found


@memoized
def _deciding_in(program: Program, frame: Frame, taint: Taint) -> list[int]:
    return [node.order for node in frame.scope.nodes if _may_decide(node, frame, taint)]


def _may_decide(node: ir.Node, frame: Frame, taint: Taint) -> bool:
    if questions.is_question(node, frame) or answers.may_be_awaited(node, frame):
        return True
    may_ask = partial(questions.may_ask, frame.context.program)
    if isinstance(node, ir.Function):
        return may_ask(frame.scope.index.inner[node])
    if not isinstance(node, ir.Call):
        return False
    return is_unreadable(node, frame, taint) or any(map(may_ask, roles.resolved(node, frame).functions))
