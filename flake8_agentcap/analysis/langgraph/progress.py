"""Conditions that a lap itself undoes, as in a hub that sends to each worker until that worker's result is there."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_agentcap import ir
from flake8_agentcap.analysis import measures
from flake8_agentcap.analysis.langgraph.steps import Taken
from flake8_agentcap.analysis.langgraph.structure import Graph, Node
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic.inference import expressions, values


def is_used_up(graph: Graph, nodes: Sequence[Node], taken: Taken) -> bool:
    test, step = taken.test, taken.step
    subject, when_filled = measures.emptiness(test)
    if not isinstance(test, ir.Operation) or subject is not test:
        return _gets_filled(graph, nodes, step.plain_key(subject), is_filled=taken.truth == when_filled)
    if test.operator not in ("==", "!=", "in", "not in"):
        return False
    left, right = test.operands
    is_affirmed = taken.truth == (test.operator in ("==", "in"))
    if test.operator in ("in", "not in"):
        key = values.text(expressions.evaluate(left, step.frame)) if step.is_state(right) else step.plain_key(right)
        return not is_affirmed and step.plain_key(left) is None and bool(_written(nodes, key))
    wanted = expressions.evaluate(right, step.frame)
    if values.is_null(wanted) or values.text(wanted) == "":
        return _gets_filled(graph, nodes, step.plain_key(left), is_filled=not is_affirmed)
    written = _written(nodes, step.plain_key(left))
    if not isinstance(wanted, values.Const) or not written:
        return False
    return all(isinstance(new, values.Const) and (new.value == wanted.value) != is_affirmed for new in written)


def _gets_filled(graph: Graph, nodes: Sequence[Node], key: str | None, *, is_filled: bool) -> bool:
    """Whether the lap leaves the field the other way: filled where it was empty, or the reverse."""
    written = _written(nodes, key)
    constants = [bool(new.value) for new in written if isinstance(new, values.Const)]
    if key is None or not written:
        return False
    if constants:
        return len(constants) == len(written) and is_filled not in constants
    field = graph.schema.fields.get(key)
    return not is_filled and field is not None and not field.is_flag and not name_suggests("decision", key)


def _written(nodes: Sequence[Node], key: str | None) -> list[values.Value]:
    found = []
    for step in (node.step for node in nodes if node.step is not None and key is not None):
        for value in (value for name, value in step.all_writes if name == key):
            source = value.value if isinstance(value, ir.Assign) and value.value is not None else value
            is_plain = isinstance(source, ir.Literal | ir.Name | ir.Member)
            found.append(expressions.evaluate(source, step.frame) if is_plain else expressions.COMPUTED)
    return found
