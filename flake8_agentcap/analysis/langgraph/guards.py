"""What ends the cycles of a graph: a pause, a counter, a deadline or a list that drains."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from flake8_agentcap.analysis import options, uses
from flake8_agentcap.analysis.bounds import engine
from flake8_agentcap.analysis.bounds.copies import CLOCK
from flake8_agentcap.analysis.bounds.counters import Search
from flake8_agentcap.analysis.bounds.engine import Analysis, Outcome
from flake8_agentcap.analysis.bounds.inlining import Interest
from flake8_agentcap.analysis.bounds.passes import built
from flake8_agentcap.analysis.bounds.plans import THROUGH_A_PLAN, marks_each_step
from flake8_agentcap.analysis.bounds.states import TooManyStates, Vertex
from flake8_agentcap.analysis.bounds.tool_withdrawal import WITHDRAWS, withdraws_tools
from flake8_agentcap.analysis.langgraph.control_flow import GraphBuilder, Traits
from flake8_agentcap.analysis.langgraph.progress import makes_progress
from flake8_agentcap.analysis.langgraph.steps import Step
from flake8_agentcap.analysis.langgraph.structure import START, Edge, Graph, Node
from flake8_agentcap.analysis.langgraph.worklists import WorkList, undrained
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.analysis.tools import approvals, definitions
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.model import Entry
from flake8_agentcap.semantic import cycles, roles, summaries
from flake8_agentcap.semantic.control_flow.graph import Kind
from flake8_agentcap.verdict import Bound

PAUSES = "pauses"


class Guard(NamedTuple):
    what: str
    where: Node | Edge


class Cycle(NamedTuple):
    nodes: list[Node]
    edges: list[Edge]


class Component:
    """Nodes that all lead to one another. Each answer is worked out when it is asked for."""

    def __init__(self, graph: Graph, nodes: list[Node], is_destructive: Callable[[Node], bool]) -> None:
        self._graph, self.nodes, self._is_destructive = graph, nodes, is_destructive

    @cached_property
    def _analysis(self) -> Analysis | None:
        return self._analysed(is_agent=False)

    def _analysed(self, *, is_agent: bool) -> Analysis | None:
        traits = partial(self._traits, is_agent)
        try:
            return Analysis(
                built(partial(GraphBuilder, self._graph, self.nodes, traits), Interest()),
                further_doubts=partial(makes_progress, self._graph),
            )
        except TooManyStates:
            return None

    def _traits(self, is_agent: bool, node: Node) -> Traits:
        asks = (
            is_agent or node.step is None or may_ask_model(node.step) or bool(node.name and self._is_destructive(node))
        )
        return Traits(asks, _pauses(self._graph, node))

    @cached_property
    def outcome(self) -> Outcome:
        if self._analysis is None:
            return Outcome(Bound.UNPROVEN, engine.TOO_MUCH)
        outcome = self._analysis.outcome()
        if outcome.bound is not Bound.NONE:
            return outcome
        asking = [node.step for node in self.nodes if self._traits(False, node).asks]
        if all(step and marks_each_step(step.scope.body.statements[:-1]) for step in asking):  # up to its `return`
            return Outcome(Bound.UNPROVEN, THROUGH_A_PLAN)
        return Outcome(Bound.UNPROVEN, WITHDRAWS) if withdraws_tools(self._analysis) else outcome

    @cached_property
    def unguarded(self) -> list[Cycle]:
        """For each node that can come round for ever, its shortest way to do so."""
        parts = self.outcome.endless if self.outcome.bound is Bound.NONE else ()
        return [cycle for part in parts for cycle in self._cycles_in(part, self._analysis)]

    def _cycles_in(self, part: list[Vertex], analysis: Analysis | None) -> Iterator[Cycle]:
        marks = _builder_of(analysis).edges
        taken = {marks[vertex.node.note] for vertex in part if vertex.node.note in marks}
        # An unconditional edge is taken whatever a router or a `Command` beside it says.
        between = {
            (e.source, e.target): e for e in sorted(self._graph.edges, key=lambda e: not e.is_conditional) if e in taken
        }
        successors = cycles.successors_in(between)
        for node in (node for node in self.nodes if node.name in successors):
            if names := cycles.shortest_cycle(node.name, successors.__getitem__):
                edges = [between[pair] for pair in zip(names, [*names[1:], names[0]], strict=True)]
                yield Cycle([self._graph.nodes[name] for name in names], edges)

    @cached_property
    def guards(self) -> list[Guard]:
        """Those that end some of its cycles."""
        if (analysis := self._analysis) is None:
            return []
        owners, found = _builder_of(analysis).owners, []
        for wait in (node for node in analysis.places.nodes if node.kind is Kind.WAIT):
            found.append(Guard(PAUSES, owners[wait.at or wait.note]))
        search = Search(analysis.measures, is_hopeful=True)
        search.endless(analysis.vertices)
        open_edges = [edge for cycle in self.unguarded for edge in cycle.edges]
        for counter in search.used:
            name = "the time" if counter.place == CLOCK else f"`{counter.place}`"
            drains = counter.place.is_size and counter.sign < 0
            if (test := counter.tests[0]).at in owners and test.at is not None and owners[test.at] not in open_edges:
                found.append(Guard(f"{name} drains" if drains else f"counts {name}", owners[test.at]))
        return list(dict.fromkeys(found))

    @property
    def reason(self) -> str:
        """For one that is capped."""
        is_idle = not any(self._traits(False, node).asks for node in self.nodes)
        return "it calls no model" if is_idle else next((guard.what for guard in self.guards), self.outcome.detail)

    def repeats_unattended(self, node: Node) -> bool:
        """Whether the node can come round again with no pause for a person."""
        vertices = self._analysis.vertices if self._analysis else []
        free = {vertex for vertex in vertices if vertex.node.kind is not Kind.WAIT}
        parts = cycles.condensed([v for v in vertices if v in free], lambda v: (t for _, t in v.next if t in free))
        return any(
            len(part) > 1 and any(v.node.kind is Kind.HEAD and v.node.note == node.name for v in part) for part in parts
        )

    @cached_property
    def undrained(self) -> tuple[WorkList, Cycle] | None:
        """A list that cannot empty is a fault whether or not a model is called."""
        if not any(field.may_be_list for field in self._graph.schema.fields.values()):
            return None
        is_agent = all(self._traits(False, node).asks for node in self.nodes)
        analysis = self._analysis if is_agent else self._analysed(is_agent=True)
        found = None if analysis is None else undrained(self._graph, analysis)
        return (
            None if found is None else (found, min(self._cycles_in(found.part, analysis), key=lambda c: len(c.nodes)))
        )


def _builder_of(analysis: Analysis | None) -> GraphBuilder:
    assert analysis is not None
    assert isinstance(analysis.cycle.builder, GraphBuilder)
    return analysis.cycle.builder


def components_of(graph: Graph, is_destructive: Callable[[Node], bool]) -> list[Component]:
    pairs = [(edge.source, edge.target) for edge in graph.edges]
    live = cycles.reachable(pairs, START) if graph.is_complete else graph.nodes.keys()
    inner = [pair for pair in pairs if all(name in graph.nodes and name in live for name in pair)]
    return [Component(graph, [graph.nodes[name] for name in part], is_destructive) for part in cycles.components(inner)]


def paused_names(graph: Graph, run: Use[Entry] | None = None, *, before_only: bool = False) -> set[str | None]:
    """The nodes at which the graph, or one run of it, is told to pause."""
    given = (*graph.words.pauses_before, *(() if before_only else graph.words.pauses_after))
    return {name for option in given for name in graph.names(options.read(run or graph.use, option))}


def _pauses(graph: Graph, node: Node) -> bool | None:
    """Apart from what its own code does."""
    paused = paused_names(graph)
    if node.name in paused or "*" in paused:
        return True
    for holder in uses.held_in(graph.use.frame.context.program.catalog.tools, node.action):
        tools, complete = definitions.tools_of(holder)
        if tools and complete and all(approvals.always_asks(tool, graph.use) for tool in tools):
            return True
    return None if None in paused or any(map(_may_pause, node.subgraphs)) else False


def _may_pause(graph: Graph) -> bool:
    steps = (node.step for node in graph.nodes.values() if node.step is not None)
    return bool(paused_names(graph)) or any(
        summaries.may(step.frame.context.program, step.scope, *roles.QUESTIONS) for step in steps
    )


def may_ask_model(step: Step) -> bool:
    is_known = step.scope in model_calls(step.frame.context.program).functions
    return is_known or summaries.MAY_ASK_MODEL in summaries.summary_of(step.frame.context.program, step.scope)
