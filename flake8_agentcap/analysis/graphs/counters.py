"""Whether a test in a node or a router looks at something that a cycle really moves towards a limit."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from flake8_agentcap import ir
from flake8_agentcap.analysis import counting, measures, syntax
from flake8_agentcap.analysis.flow import calls, expressions, values
from flake8_agentcap.analysis.graphs.schema import ADDS, CUSTOM
from flake8_agentcap.analysis.graphs.steps import FAILED, Step
from flake8_agentcap.analysis.graphs.structure import Graph, Node
from flake8_agentcap.catalog.catalog import means

_AGGREGATES = frozenset({"sum", "count", "reduce", "Counter"})


class Counters:
    """The fields of the state, as the nodes of one cycle move them."""

    def __init__(self, graph: Graph, nodes: Sequence[Node], read_by_routers: set[str]) -> None:
        self._graph, self._nodes, self._read = graph, nodes, read_by_routers
        self._ways: dict[str, int] = {}

    def way(self, key: str) -> int:
        """UP or DOWN; 0 where no lap moves the field, or a lap resets it."""
        if key not in self._ways:
            is_budget = key in self._graph.words.step_budgets  # it only mirrors the framework's own limit
            self._ways[key] = self._way(key) if self._graph.schema.keeps(key) and not is_budget else 0
        return self._ways[key]

    def _way(self, key: str) -> int:
        found = []
        for node in self._nodes:
            if node.step is None:
                found += (
                    [measures.UP]
                    if node.is_unknown
                    or key not in self._graph.schema.fields
                    or means("count", key)
                    and "compile" in getattr(values.sole(node.action), "name", "")
                    else []
                )
                continue
            moves = [self._move(node.step, key, value) for name, value in node.step.all_writes if name in (key, None)]
            if moves and all(move is None for move in moves) and self._always_writes(node.step, key):
                return 0
            found += [] if self._is_skipped_on_error(node.step, key) else list(filter(None, moves))
        return next(iter(found), 0)

    def _move(self, step: Step, key: str, value: ir.Node) -> int | None:
        """None for a reset."""
        reducer = self._graph.schema.reducer(key)
        if isinstance(value, ir.Assign) and value.value is not None:
            if value.operator:
                return measures.DOWN if value.operator == "-" else measures.UP
            value = value.value
        if isinstance(value, ir.Literal):
            return (
                (measures.DOWN if str(value.value).startswith("-") else measures.UP)
                if reducer in (ADDS, CUSTOM) and value.value
                else None
            )
        for part in step.expanded(value):
            if way := measures.step(
                part, lambda node: key in step.keys(node) and not node.children()[1:2] or step.key(node) == key
            ):
                return way
        if reducer == ADDS:
            return measures.UP
        for call in (part for part in step.expanded(value) if isinstance(part, ir.Call)):
            texts = step.helper_texts(call)
            is_given = any(step.is_state(item.value) or key in step.keys(item.value) for item in call.items)
            moved = re.compile(rf"{re.escape(key)}.{{0,40}}(?:[+-]=|[+-]\s*1\b|\+\+)")
            if is_given and means("count", key) and (texts is None or key in step.keys(call)) and not step.key(call):
                return 0 if syntax.last_name(call.callee) in ("int", "max") else measures.UP
            if texts and any(moved.search(text) for text in texts):
                return measures.UP
            if syntax.last_name(call.callee) in _AGGREGATES | {"len"} and means("count", key):
                return measures.UP
        return 0

    def _always_writes(self, step: Step, key: str) -> bool:
        return all(key in dict(step.writes(outcome)) for outcome in step.outcomes or () if not outcome.raises)

    def _is_skipped_on_error(self, step: Step, key: str) -> bool:
        """An error path that neither counts nor tells any router of the error."""
        written = [set(dict(step.writes(o))) for o in step.outcomes or () if FAILED in o.facts and not o.raises]
        returns_home = "goto" not in step.scope.function.text
        return returns_home and any(not keys & {key, None, *self._read} for keys in written)

    def limits(self, step: Step, test: ir.Node) -> Iterator[tuple[str, bool | None]]:
        """Each limit that the test holds: its name, and the test's outcome while there is room, if that is clear."""
        for part in step.expanded(test):
            if measures.compares_amounts(part):
                found = self._compared(step, part)
                yield from [(found[0], found[1] if part is test else None)] if found else ()
            elif isinstance(part, ir.Call) and not means("inert", syntax.spelled(part.callee)):
                yield from self._in_helper(step, part)
        key = step.plain_key(test)
        if key is not None and means("count", key) and self.way(key) == measures.DOWN:
            yield key, True

    def _in_helper(self, step: Step, call: ir.Call) -> Iterator[tuple[str, None]]:
        if not any(step.is_state(item.value) or step.keys(item.value) for item in call.items) and not isinstance(
            call.callee, ir.Member
        ):
            return
        name = syntax.last_name(call.callee)
        for frame in (
            below for entered in calls.entered(call, step.frame) for below in counting.frames_below(entered, 1)
        ):
            if any(
                counting.is_lasting_limit(node, frame) or _limits_a_field(node)
                for node in ir.walk(*frame.scope.body.statements)
            ):
                yield name, None
                return
        if means("enforces_limit", name) or (means("limit", name) and not calls.entered(call, step.frame)):
            yield name, None

    def _compared(self, step: Step, test: ir.Node) -> tuple[str, bool | None] | None:
        if measures.emptiness(test)[0] is not test and syntax.measured(test.children()[0]) is not None:
            return None
        names: list[str] = []

        def moves(side: ir.Node) -> int:
            for part in step.expanded(side):
                name, way = self._measure(step, part, test)
                if way:
                    names.append(name)
                    direct = measures.sign(side, lambda node, part=part: node is part)  # type: ignore[misc]
                    return way * (direct or _through_definitions(step, side, part))
            return 0

        truth = measures.truth_with_room(test, moves)
        return None if truth is None else (names[0], truth)

    def _measure(self, step: Step, part: ir.Node, test: ir.Node) -> tuple[str, int]:
        if isinstance(part, ir.Call) and means("clock", syntax.spelled(part.callee)):
            return "a deadline", measures.UP
        held = syntax.measured(part)
        is_total = isinstance(part, ir.Call) and syntax.last_name(part.callee) in _AGGREGATES
        keys = step.keys(held or part) if held is not None or is_total else set()
        if growing := sorted(key for key in keys if self._grows(key)):
            is_one_reply = any(
                syntax.last_name(node) in ("tool_calls", "content") for node in ir.walk(held or test) if node is held
            )
            return growing[0], 0 if is_one_reply else measures.UP
        key = step.key(part)
        if key is not None:
            is_nested = isinstance(part.parent, ir.Member) and syntax.measured(part.parent) is None
            is_nested = is_nested and any(
                means("count", syntax.last_name(n) or str(getattr(n, "value", "")))
                for n in ir.walk(test)
                if step.key(n) is None and not means("limit", syntax.last_name(n))
            )
            is_list = key in self._graph.schema.fields and self._graph.schema.fields[key].is_list
            return key, measures.UP if is_nested else 0 if is_list or means("history", key) else self.way(key)
        name = syntax.last_name(part)
        if (
            means("count", name)
            and not means("limit", name)
            and not step.keys(part)
            and not isinstance(part.parent, ir.Call)
        ):
            is_fixed = isinstance(expressions.evaluate(part, step.frame), values.Const)
            is_tally = any(isinstance(value, ir.Operation) for value in step.definitions(part))
            return name, measures.UP if is_tally or not is_fixed else 0
        return "", 0

    def _grows(self, key: str) -> bool:
        if self._graph.schema.reducer(key) in (ADDS, CUSTOM) or key not in self._graph.schema.fields:
            return True
        writes = (
            (node.step, value)
            for node in self._nodes
            if node.step
            for name, value in node.step.all_writes
            if name in (key, None)
        )
        return any(isinstance(value, ir.Call) or key in step.keys(value) for step, value in writes)


def _through_definitions(step: Step, side: ir.Node, counter: ir.Node) -> int:
    for name in (part for part in ir.walk(side) if counter in step.expanded(part) and isinstance(part, ir.Name)):
        inner = (measures.sign(value, lambda node: node is counter) for value in step.definitions(name))
        return measures.sign(side, lambda node, name=name: node is name) * next(filter(None, inner), measures.UP)  # type: ignore[misc]
    return measures.UP


def _limits_a_field(node: ir.Node) -> bool:
    if not counting.is_limit_test(node):
        return False
    names = (syntax.last_name(part) or str(getattr(part, "value", "")) for part in ir.walk(node))
    return any(means("count", name) or means("limit", name) for name in names)
