"""Cycles that go on until a list in the state is empty."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from flake8_agentcap.analysis.bounds.counters import Search, Way, components
from flake8_agentcap.analysis.bounds.decisions import ENDS
from flake8_agentcap.analysis.bounds.engine import Analysis
from flake8_agentcap.analysis.bounds.errors import TRANSPORT
from flake8_agentcap.analysis.bounds.states import Vertex
from flake8_agentcap.analysis.langgraph.control_flow import STATE
from flake8_agentcap.analysis.langgraph.reducers import ADDS
from flake8_agentcap.analysis.langgraph.structure import Graph
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.control_flow.builder import CAUGHT
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.loops import FIRST_ELEMENT
from flake8_agentcap.semantic.control_flow.terms import SIZE, Constant, Operation, Read, Truth

APPENDS = "its reducer only appends"
UNTOUCHED = "no node on the cycle shrinks it"
REFILLED = "a node fills it again on every lap"
KEPT_ON_ERROR = "an error path returns to the cycle without dropping the item or counting the attempt"


class WorkList(NamedTuple):
    key: str
    flaw: str
    part: list[Vertex]  # where it goes round


def undrained(graph: Graph, analysis: Analysis) -> WorkList | None:
    lists: dict[str, set[Way]] = {}
    for vertex in (vertex for vertex in analysis.vertices if vertex.node.kind is Kind.TEST):
        if (found := _emptiness(graph, vertex.node, analysis)) is not None:
            lists.setdefault(found[0], set()).add((vertex, found[1]))
    for key, filled in sorted(lists.items(), key=lambda pair: pair[0]):
        for part in _needing_items(filled, analysis):
            if flaw := _flaw(graph, key, filled, part, analysis):
                return WorkList(key, flaw, part)
    return None


def _emptiness(graph: Graph, test: Node, analysis: Analysis) -> tuple[str, int] | None:
    """The list of which the test asks whether it is empty, and the side that it takes while that is not so."""
    term, side = test.term, 0
    if isinstance(term, Operation) and len(term.operands) == 2:
        subject, other = term.operands
        is_of_size = isinstance(subject, Read) and subject.place.is_size and isinstance(other, Constant)
        is_filled = syntax.FILLED.get((term.operator, getattr(other, "value", None))) if is_of_size else None
        if getattr(other, "truth", None) is Truth.EMPTY:
            is_filled = term.operator == "!="
        if is_filled is None:
            return None
        term, side = subject, int(not is_filled)
    if not isinstance(term, Read) or test.note == FIRST_ELEMENT:
        return None
    place = analysis.measures.source(term.place, test)
    keys = place.path[:-1] if place.is_size else place.path
    field = graph.schema.fields.get(keys[0]) if place.root == STATE.root and len(keys) == 1 else None
    return (keys[0], side) if field is not None and (field.is_list or (place.is_size and field.may_be_list)) else None


def _needing_items(filled: set[Way], analysis: Analysis) -> Iterator[list[Vertex]]:
    """Where it goes round while the list has items, and nothing but a count offers another way out."""
    tests, ahead = {vertex for vertex, _ in filled}, analysis.decisions.ahead

    def has_another_way_out(vertex: Vertex) -> bool:
        node = vertex.node
        is_count = isinstance(node.term, Operation) and node.term.operator in syntax.ORDERINGS
        is_choice = node.kind is Kind.TEST and len(vertex.next) == 2 and vertex not in tests and not is_count
        return is_choice and len({ahead[target] & ENDS for _, target in vertex.next}) == 2

    kept = [vertex for vertex in analysis.vertices if not has_another_way_out(vertex)]
    emptied = frozenset((vertex, 1 - side) for vertex, side in filled)
    return (part for part in components(kept, emptied) if not tests.isdisjoint(part))


def _flaw(graph: Graph, key: str, filled: set[Way], part: list[Vertex], analysis: Analysis) -> str:
    size, nodes = STATE.at(key, SIZE), {vertex.node for vertex in analysis.vertices}
    steps = {store: analysis.measures.step(store, size) for store in analysis.places.stores(size) if store in nodes}
    shrinks = {store for store, step in steps.items() if step is None or step.sign < 0}
    if not shrinks:
        is_only_a_check = not _must_have_items(filled, part)
        return "" if is_only_a_check else APPENDS if graph.schema.reducer(key) == ADDS else UNTOUCHED
    if any(steps[store] is None and not _empties(store) for store in shrinks):
        return ""
    members = set(part)
    can_end = any(len(vertex.next) == 2 for vertex, _ in filled if vertex in members)
    if not can_end and any(step and step.sign > 0 for step in steps.values()):
        return REFILLED
    stuck = Search(analysis.measures, is_hopeful=True).endless(
        [v for v in part if v.node not in shrinks and v.node.kind is not Kind.DOUBT]
    )
    stuck = [found for found in stuck if any(vertex in found for vertex, _ in filled)]
    for found in stuck:
        without_errors = components([v for v in found if v.node.note not in (CAUGHT, TRANSPORT)], frozenset())
        if not any(vertex in rest for rest in without_errors for vertex, _ in filled):
            return KEPT_ON_ERROR
    return ""


def _must_have_items(filled: set[Way], part: list[Vertex]) -> bool:
    """Whether an empty list would lead out of the cycle."""
    members = set(part)
    others = [target for vertex, side in filled if vertex in members for index, target in vertex.next if index != side]
    return not any(target in members for target in others)


def _empties(store: Node) -> bool:
    return getattr(store.term, "truth", None) is Truth.EMPTY
