"""What ends each cycle of a graph: a pause, a counter, a deadline or a list that drains."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import counting, measures, options, paths, uses
from flake8_agentcap.analysis.human_input import waits_for_person
from flake8_agentcap.analysis.langgraph.counters import limits
from flake8_agentcap.analysis.langgraph.motion import Motion
from flake8_agentcap.analysis.langgraph.progress import is_used_up
from flake8_agentcap.analysis.langgraph.steps import FAILED, PAUSED, Step, Taken
from flake8_agentcap.analysis.langgraph.structure import START, Edge, Graph, Node
from flake8_agentcap.analysis.langgraph.worklists import KEPT_ON_ERROR, WorkList, work_list
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.analysis.paths import Facts
from flake8_agentcap.analysis.tools import approvals, definitions
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.catalog.model import Entry
from flake8_agentcap.semantic import cycles, syntax
from flake8_agentcap.semantic.inference import expressions

PAUSES = "pauses"
_MAX_SEARCH = 20_000
_MAX_CYCLES = 300


class Guard(NamedTuple):
    what: str
    where: Node | Edge
    is_proven: bool = True


class Cycle:
    """Most cycles need only some of these answers, so each is worked out when it is asked for."""

    def __init__(self, graph: Graph, nodes: list[Node], edges: list[Edge]) -> None:
        self._graph, self.nodes, self.edges = graph, nodes, edges

    @cached_property
    def guard(self) -> Guard | None:
        return self._pause or self._counter or self._drains or _doubt(self._graph, self.nodes, self.edges)

    @property
    def pauses(self) -> bool:
        return self._pause is not None and self._pause.what == PAUSES

    @cached_property
    def undrained(self) -> WorkList | None:
        listed = self._work_list
        if listed is None or not listed.flaw or not listed.decides_alone:
            return None
        return None if listed.flaw == KEPT_ON_ERROR and self._counter else listed

    @cached_property
    def _pause(self) -> Guard | None:
        return _pause(self._graph, self.nodes, self.edges)

    @cached_property
    def _counter(self) -> Guard | None:
        taken = (fact for edge in self.edges for way in edge.ways for fact in way if isinstance(fact, Taken))
        read = {key for fact in taken for key in fact.step.keys(fact.test)}.union(*(edge.keys for edge in self.edges))
        return _counter(Motion(self._graph, self.nodes, read), self.nodes, self.edges)

    @cached_property
    def _work_list(self) -> WorkList | None:
        return work_list(self._graph, self.nodes, self.edges)

    @property
    def _drains(self) -> Guard | None:
        listed = self._work_list
        return Guard(f"`{listed.key}` drains", listed.node or self.nodes[0]) if listed and not listed.flaw else None


def cycles_of(graph: Graph) -> list[Cycle]:
    pairs = [(edge.source, edge.target) for edge in graph.edges]
    live = cycles.reachable(pairs, START) if graph.is_complete else graph.nodes.keys()
    # An unconditional edge is taken whatever a router or a `Command` beside it says.
    between = {(e.source, e.target): e for e in sorted(graph.edges, key=lambda edge: not edge.is_conditional)}
    inner = [pair for pair in between if all(name in graph.nodes and name in live for name in pair)]
    found: list[Cycle] = []
    for names in cycles.simple_cycles(inner, _MAX_SEARCH):
        nodes = [graph.nodes[name] for name in names]
        edges = [between[pair] for pair in zip(names, [*names[1:], names[0]], strict=True)]
        found.append(Cycle(graph, nodes, edges))
        if len(found) >= _MAX_CYCLES:
            break
    return found


def paused_names(graph: Graph, run: Use[Entry] | None = None, *, before_only: bool = False) -> set[str | None]:
    """The nodes at which the graph, or one run of it, is told to pause."""
    given = (*graph.words.pauses_before, *(() if before_only else graph.words.pauses_after))
    return {name for option in given for name in graph.names(options.read(run or graph.use, option))}


def _pause(graph: Graph, nodes: list[Node], edges: list[Edge]) -> Guard | None:
    paused = paused_names(graph)
    for node in nodes:
        if node.name in paused or "*" in paused:
            return Guard(PAUSES, node)
        if node.step is not None and (pause := _pause_in(node.step)) is not None:
            return Guard(PAUSES if pause else "may pause", node, pause)
        if any(map(_may_pause, node.subgraphs)):
            return Guard("may pause", node, False)
        for holder in uses.held_in(graph.use.frame.context.program.catalog.tools, node.action):
            tools, complete = definitions.tools_of(holder)
            if tools and complete and all(approvals.always_asks(tool, graph.use) for tool in tools):
                return Guard(PAUSES, node)
    routed = next((edge for edge in edges if edge.ways and all(PAUSED in way for way in edge.ways)), None)
    return Guard(PAUSES, routed) if routed else Guard("may pause", nodes[0], False) if None in paused else None


def _may_pause(graph: Graph) -> bool:
    steps = (node.step for node in graph.nodes.values() if node.step is not None)
    return bool(paused_names(graph)) or any(_pause_in(step) is not None for step in steps)


def _pause_in(step: Step) -> bool | None:
    """True where every lap pauses, False where some may, and None where none does."""
    frames = list(counting.frames_below(step.frame, 1))
    asks = [(call, frame) for frame in frames for call in frame.scope.index.calls if waits_for_person(call)]
    if step.outcomes and all(PAUSED in o.facts or o.raises or FAILED in o.facts for o in step.outcomes) and asks:
        return True
    for call, frame in asks:
        tests = paths.tests_in(construct for construct, _ in syntax.guards(call))
        # Approval above some size lets every smaller lap through.
        if not any(approvals.size_limit(test, frame) and syntax.measured(test.children()[0]) for test in tests):
            return False
    return None


def _counter(motion: Motion, nodes: list[Node], edges: list[Edge]) -> Guard | None:
    for edge in edges:
        held = [_limit_on(motion, way) for way in edge.ways]
        if held and all(held):
            return Guard(f"counts {held[0]}", edge)
    choosers = {edge.step for edge in edges if edge.is_conditional}
    for node, step in ((node, node.step) for node in nodes if node.step is not None):
        can_steer = bool(choosers - {step})
        for part in step.scope.nodes:
            may_raise = _raises(part) or (isinstance(part, ir.Call) and syntax.is_discarded(part))
            is_heeded = may_raise or (can_steer and _may_steer(part))
            if is_heeded and (found := next(limits(motion, step, syntax.condition_of(part) or part), None)):
                return Guard(f"counts {found.name}", node)
    return None


def _raises(branch: ir.Node) -> bool:
    parts = ir.walk(branch) if isinstance(branch, ir.If) else ()
    return any(isinstance(part, ir.Raise) or syntax.ends_process(part) for part in parts)


def _may_steer(node: ir.Node) -> bool:
    """Whether the node of a test does more with the outcome than log it."""
    if isinstance(node, ir.If):
        return any(isinstance(part, ir.Return | ir.Assign) for part in ir.walk(*node.body, *node.otherwise))
    is_value = measures.compares_amounts(node) or isinstance(node, ir.Call)
    return is_value and not any(
        isinstance(outer, ir.If) and syntax.is_within(node, outer.test) for outer in syntax.ancestors(node)
    )


def _limit_on(motion: Motion, way: Facts) -> str:
    """The name of a limit that this path found to have room left."""
    for taken in sorted((fact for fact in way if isinstance(fact, Taken)), key=lambda fact: fact.test.order):
        for limit in limits(motion, taken.step, taken.test):
            if limit.truth in (None, taken.truth):
                return limit.name
    return ""


def _doubt(graph: Graph, nodes: list[Node], edges: list[Edge]) -> Guard | None:
    for node in nodes:
        if node.is_unknown:
            return Guard("cannot be read", node, False)
    for edge in (edge for edge in edges if edge.is_conditional):
        if not edge.ways or (edge.step is not None and _delegates(edge.step)):
            return Guard("cannot be read", edge, False)
        if all(any(is_used_up(graph, nodes, fact) for fact in way if isinstance(fact, Taken)) for way in edge.ways):
            return Guard("makes progress", edge, False)
        if any(_is_planned(nodes, key) for key in edge.keys):
            return Guard("follows a plan", edge, False)
    return None


def _delegates(router: Step) -> bool:
    """Whether it returns the answer of a helper that counts."""
    results = (found.value for found in router.scope.index.returns if isinstance(found.value, ir.Call))
    return router.is_router and any(
        counting.counts(expressions.evaluate(result.callee, router.frame)) for result in results
    )


def _is_planned(nodes: Sequence[Node], key: str) -> bool:
    """Whether only the program's own logic, and no model, names the next node."""
    writers = [node.step for node in nodes if node.step and any(name == key for name, _ in node.step.all_writes)]
    return bool(writers) and not name_suggests("history", key) and not any(may_ask_model(step) for step in writers)


def may_ask_model(step: Step) -> bool:
    if step.scope in model_calls(step.frame.context.program).functions:
        return True
    made = (call for frame in counting.frames_below(step.frame) for call in frame.scope.index.calls)
    return any(name_suggests("asks_model", syntax.last_name(call.callee)) for call in made)
