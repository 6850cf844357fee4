"""Ways round a graph that a lap itself closes, though no counter shows it."""

from __future__ import annotations

from flake8_agentcap.analysis.bounds.counters import Way
from flake8_agentcap.analysis.bounds.engine import Analysis
from flake8_agentcap.analysis.langgraph.control_flow import ROUTE, STATE
from flake8_agentcap.analysis.langgraph.structure import Graph
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.terms import Constant, Operation, Origin, Place, Read


def makes_progress(graph: Graph, analysis: Analysis) -> dict[Way, str]:
    """As in a hub that sends to each worker until that worker's result is there, or that follows a fixed plan."""
    found = {}
    for vertex in (vertex for vertex in analysis.vertices if vertex.node.kind is Kind.TEST and len(vertex.next) == 2):
        test = vertex.node
        if test.note == ROUTE and Origin.MODEL not in analysis.places.origins(test.term):
            found[vertex, 0] = "the program's own logic names the next node"
        elif (missing := _while_missing(test, analysis)) is not None and _is_a_result(graph, missing[0], analysis):
            found[vertex, missing[1]] = "it goes on only while a result is missing"
    return found


def _while_missing(test: Node, analysis: Analysis) -> tuple[Place, int] | None:
    """The field whose presence is tested, and the side that is taken without it."""
    term = test.term
    subject, side = term, 1
    if isinstance(term, Operation):
        first, last = term.operands[0], term.operands[-1]
        if term.operator in ("in", "not in") and isinstance(first, Constant) and isinstance(last, Read):
            is_of_keys = last.place == STATE
            is_listed = any(
                store.place and store.place.is_size for store in analysis.places.stores(last.place.at("#size"))
            )
            place = STATE.at(str(first.value)) if is_of_keys else last.place
            return (place, int(term.operator == "in")) if is_of_keys or is_listed else None
        is_null = term.operator == "nullish" or (
            term.operator in ("==", "!=") and isinstance(last, Constant) and not last.value and last.value is not False
        )
        subject, side = first if is_null else term, int(term.operator == "!=")
    reads = list(analysis.measures.expanded(subject, test)) if isinstance(subject, Read) else []
    is_plain = all(isinstance(part, Read) for part in reads[:2])
    field = next((part.place for part in reads[:2] if isinstance(part, Read) and part.place.root == STATE.root), None)
    return (field, side) if field is not None and (is_plain or reads[0] == subject) else None


def _is_a_result(graph: Graph, place: Place, analysis: Analysis) -> bool:
    """As against a flag, by which the model says whether to go on."""
    keys = [key for key in place.path if key != "#size"]
    field = graph.schema.fields.get(keys[0]) if len(keys) == 1 else None
    written = [
        store
        for store in analysis.cycle.everything
        if store.kind is Kind.STORE and store.place and STATE.at(*keys).holds(store.place)
    ]
    is_flag = any(isinstance(store.term, Constant) and isinstance(store.term.value, bool) for store in written)
    return field is not None and not field.is_flag and not is_flag and bool(written)
