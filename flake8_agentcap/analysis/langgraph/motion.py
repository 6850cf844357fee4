"""Which way the nodes of one cycle move each field of the state."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from flake8_agentcap import ir
from flake8_agentcap.analysis import measures
from flake8_agentcap.analysis.langgraph.reducers import ADDS, REPLACES
from flake8_agentcap.analysis.langgraph.steps import FAILED, Step
from flake8_agentcap.analysis.langgraph.structure import Graph, Node
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax

TOTALS = frozenset({"sum", "count", "reduce", "Counter"})
_RESET = None


class Motion:
    def __init__(self, graph: Graph, nodes: Sequence[Node], read_by_routers: set[str]) -> None:
        self._schema, self._budgets = graph.schema, graph.words.step_budgets
        self._nodes, self._read_by_routers = nodes, read_by_routers
        self._steps = [node.step for node in nodes if node.step is not None]
        self.way = cache(self._way)

    def is_list(self, key: str) -> bool:
        return name_suggests("history", key) or (key in self._schema.fields and self._schema.fields[key].is_list)

    def grows(self, key: str) -> bool:
        if self._schema.reducer(key) != REPLACES or key not in self._schema.fields:
            return True
        writes = ((step, value) for step in self._steps for name, value in step.all_writes if name in (key, None))
        return any(isinstance(value, ir.Call) or key in step.keys(value) for step, value in writes)

    def _way(self, key: str) -> int:
        """UP or DOWN; 0 where no lap moves the field, or every lap resets it."""
        # A budget of steps only mirrors the framework's own limit.
        if not self._schema.keeps(key) or key in self._budgets:
            return 0
        found = []
        for step in self._steps:
            moves = [self._move(step, key, value) for name, value in step.all_writes if name in (key, None)]
            if moves and all(move is _RESET for move in moves) and _always_writes(step, key):
                return 0
            found += [] if self._is_skipped_on_error(step, key) else [move for move in moves if move]
        may_move = any(node.is_unknown or (node.is_subgraph and name_suggests("count", key)) for node in self._nodes)
        return found[0] if found else measures.UP if may_move else 0

    def _move(self, step: Step, key: str, value: ir.Node) -> int | None:
        reducer = self._schema.reducer(key)
        if isinstance(value, ir.Assign) and value.value is not None:
            if value.operator:
                return measures.DOWN if value.operator == "-" else measures.UP
            value = value.value
        if isinstance(value, ir.Literal):
            return measures.UP if reducer != REPLACES and value.value else _RESET
        parts = step.expanded(value)
        for part in parts:
            if way := measures.step(part, lambda node: step.plain_key(node) == key):
                return way
        if reducer == ADDS:
            return measures.DOWN if getattr(value, "operator", "") == "neg" else measures.UP
        return measures.UP if any(_may_count(step, key, part) for part in parts if isinstance(part, ir.Call)) else 0

    def _is_skipped_on_error(self, step: Step, key: str) -> bool:
        """An error path that neither counts nor tells any router of the error."""
        failures = (outcome for outcome in step.outcomes or () if FAILED in outcome.facts and not outcome.raises)
        written = (dict(step.writes(outcome)).keys() for outcome in failures)
        return not step.has_jumps and any(not keys & {key, None, *self._read_by_routers} for keys in written)


def _always_writes(step: Step, key: str) -> bool:
    return all(key in dict(step.writes(outcome)) for outcome in step.outcomes or () if not outcome.raises)


def _may_count(step: Step, key: str, call: ir.Call) -> bool:
    """Whether a call that yields the field's new value may advance it."""
    name, texts = syntax.last_name(call.callee), step.helper_texts(call)
    advances = re.compile(rf"{re.escape(key)}.{{0,40}}(?:[+-]=|[+-]\s*1\b|\+\+)")
    if texts is not None and any(map(advances.search, texts)):
        return True
    if not name_suggests("count", key) or step.key(call) or name in ("int", "max"):
        return False
    is_given = key in step.keys(call) or (texts is None and any(step.is_state(item.value) for item in call.items))
    return is_given or name in TOTALS or name == "len"
