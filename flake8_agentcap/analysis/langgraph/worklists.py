"""Cycles that go on until a list in the state is empty."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import measures
from flake8_agentcap.analysis.langgraph.reducers import ADDS, CUSTOM
from flake8_agentcap.analysis.langgraph.steps import FAILED, Outcome, Step, Taken
from flake8_agentcap.analysis.langgraph.structure import Edge, Graph, Node
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax

APPENDS = "its reducer only appends"
UNTOUCHED = "no node on the cycle shrinks it"
KEPT_ON_ERROR = "an error path returns to the cycle without dropping the item or counting the attempt"
_SHRINKS, _KEEPS, _REWRITES = "shrinks", "keeps", "rewrites"


class WorkList(NamedTuple):
    key: str
    flaw: str  # empty if it drains
    node: Node | None = None
    decides_alone: bool = True  # nothing else on the edge can end the cycle


def work_list(graph: Graph, nodes: Sequence[Node], edges: Sequence[Edge]) -> WorkList | None:
    for edge in edges:
        needed = [_needs_items(way) for way in edge.ways]
        for key in sorted(set.intersection(*needed)) if needed else ():
            if _is_a_list(graph, edge, key) and (found := _judged(graph, nodes, key)) is not None:
                others = (t for e in edges for way in e.ways for t in way if isinstance(t, Taken) and _key(t) != key)
                is_alone = all(measures.compares_amounts(taken.test) for taken in others)
                return found._replace(
                    decides_alone=is_alone and not any(e.keys or (e.is_conditional and not e.step) for e in edges)
                )
    return None


def _is_a_list(graph: Graph, edge: Edge, key: str) -> bool:
    """By its declared type; or where that says nothing, by a test of its length."""
    field = graph.schema.fields.get(key)
    if field is None or field.is_list:
        return True
    tests = (fact.test for way in edge.ways for fact in way if isinstance(fact, Taken) and _key(fact) == key)
    return not field.is_text and any(measures.emptiness(test)[0] is not test for test in tests)


def _key(taken: Taken) -> str | None:
    return taken.step.plain_key(measures.emptiness(taken.test)[0])


def _needs_items(way: frozenset[object]) -> set[str]:
    taken = (fact for fact in way if isinstance(fact, Taken) and fact.truth == measures.emptiness(fact.test)[1])
    return {key for fact in taken if (key := _key(fact))}


def _judged(graph: Graph, nodes: Sequence[Node], key: str) -> WorkList | None:
    field = graph.schema.fields.get(key)
    steps = [(node, node.step) for node in nodes if node.step is not None]
    if field is None and name_suggests("history", key) and not _removes(graph, steps):
        return None
    if any(node.is_unknown for node in nodes) or any(step.outcomes is None for _, step in steps):
        return WorkList(key, "")
    changes = {
        node: [(o, _change(graph, step, o, key)) for o in step.outcomes or () if not o.raises] for node, step in steps
    }
    kinds = {kind for found in changes.values() for _, kind in found}
    overwrites = _removes(graph, steps)
    if field is not None and field.reducer == ADDS and not overwrites:
        return WorkList(key, APPENDS)
    if field is None or field.reducer == CUSTOM:
        return (
            WorkList(key, "") if _SHRINKS in kinds or overwrites or (field is not None and _REWRITES in kinds) else None
        )
    if _SHRINKS not in kinds:
        is_changed_elsewhere = _REWRITES in kinds or any(node.is_subgraph for node in nodes)
        return None if is_changed_elsewhere else WorkList(key, UNTOUCHED)
    shrinkers = [node for node, found in changes.items() if any(kind == _SHRINKS for _, kind in found)]
    stuck = [node for node in shrinkers if any(kind == _KEEPS and _is_error(node.step, o) for o, kind in changes[node])]
    return WorkList(key, KEPT_ON_ERROR, stuck[0]) if stuck == shrinkers else WorkList(key, "")


def _removes(graph: Graph, steps: Sequence[tuple[Node, Step]]) -> bool:
    """Whether a node uses one of the framework's ways past an appending reducer."""
    return any(
        spelling in step.scope.function.text
        for _, step in steps
        for name in graph.words.overwrite
        for spelling in (name, *step.scope.top.aliases.get(name, ()))
    )


def _is_error(step: Step | None, outcome: Outcome) -> bool:
    """A handler, or an early return on a failed request, that comes round again."""
    if step is None or step.has_jumps:
        return False
    tests = [syntax.condition_of(c) for c, _ in syntax.guards(outcome.result)] if outcome.result is not None else []
    names = {syntax.last_name(part) for test in tests if test is not None for part in ir.walk(test)}
    return FAILED in outcome.facts or bool(names & {"ok", "status", "status_code", "error", "success"})


def _change(graph: Graph, step: Step, outcome: Outcome, key: str) -> str:
    kinds = set()
    for name, value in step.writes(outcome):
        if name is None:
            texts = step.helper_texts(value)
            kinds.add(_REWRITES if texts is None or any(key in text for text in texts) else _KEEPS)
        elif name == key:
            kinds.add(_written(step, value.value if isinstance(value, ir.Assign) and value.value else value, key))
    in_place = (node for node in step.scope.nodes if isinstance(node, ir.Call) and isinstance(node.callee, ir.Member))
    for call in (call for call in in_place if syntax.last_name(call.callee) in measures.SHRINKS):
        is_certain = FAILED not in outcome.facts or not any(isinstance(c, ir.Try) for c, _ in syntax.guards(call))
        is_first = all(other.order >= call.order or not syntax.guards(other) for other in step.scope.index.calls)
        if key in step.keys(call.callee) and (is_certain or is_first):
            kinds.add(_SHRINKS)
    return _SHRINKS if _SHRINKS in kinds else _REWRITES if _REWRITES in kinds else _KEEPS


def _written(step: Step, value: ir.Node, key: str) -> str:
    if step.plain_key(value) == key and len(step.definitions(value)) <= 1:
        return _KEEPS
    parts = step.expanded(value)
    if isinstance(value, ir.ListOf) and not value.items:
        return _SHRINKS
    cuts = any(
        getattr(part, "operator", "") in ("slice", "from", "not in", "!=", "-")
        or syntax.last_name(part) in ("slice", "filter")
        for part in parts
    )
    if key in step.keys(value) and (cuts or any(syntax.last_name(part).startswith("Remove") for part in parts)):
        return _SHRINKS
    is_longer = isinstance(value, ir.Operation) and value.operator == "+" and step.plain_key(value.operands[0]) == key
    return _KEEPS if is_longer else _REWRITES
