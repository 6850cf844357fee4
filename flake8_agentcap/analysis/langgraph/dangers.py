"""The nodes of a graph that delete or run code, and whether a person is asked on the way to them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from flake8_agentcap import ir
from flake8_agentcap.analysis import uses
from flake8_agentcap.analysis.langgraph.guards import Component, paused_names
from flake8_agentcap.analysis.langgraph.steps import Step
from flake8_agentcap.analysis.langgraph.structure import Graph, Node
from flake8_agentcap.analysis.tools import approvals, definitions, sanitizers
from flake8_agentcap.analysis.tools.effects import Effect, effects, inputs_of
from flake8_agentcap.analysis.tools.hazards import Hazard, harms
from flake8_agentcap.analysis.tools.questions import is_question
from flake8_agentcap.analysis.tools.sinks import DELETES_MANY, DELETES_ONE, RUNS, WRITTEN_SQL
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.catalog.model import Entry
from flake8_agentcap.semantic import call_graph, cycles, syntax
from flake8_agentcap.semantic.scopes import Scope


class Dangers:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._program = graph, graph.use.frame.context.program
        self._threshold = self._program.settings.approval_threshold
        self._effects = cache(_effects_of)

    def is_destructive(self, node: Node) -> bool:
        if any(effect.kind != RUNS and effect.guard != "limit" for effect in self._effects(node)):
            return True
        sets = uses.held_in(self._program.catalog.tools, node.action)
        functions = (tool.function for holder in sets for tool in definitions.tools_of(holder)[0] if tool.function)
        in_tools = (effects(call_graph.frame_of(tool), inputs_of(tool.scope.function)) for tool in functions)
        return any(effect.kind == DELETES_MANY and effect.guard == "none" for found in in_tools for effect in found)

    def asks(self, node: Node) -> bool:
        """Whether the node asks a person, at least above the threshold."""
        for frame in call_graph.below(node.step.frame) if node.step else ():
            for call in (call for call in frame.scope.index.calls if is_question(call, frame)):
                tests = filter(None, (syntax.condition_of(construct) for construct, _ in syntax.guards(call)))
                sizes = filter(None, (approvals.size_limit(part, frame) for part in ir.walk(*tests)))
                if all(most <= self._threshold for most, _ in sizes):
                    return True
        return False

    def effects_of(self, found: Sequence[Component]) -> Iterator[tuple[Node, Effect]]:
        """What each node does that can do harm."""
        for node in self._graph.nodes.values():
            own = self._effects(node)
            deletes_one = any(effect.kind == DELETES_ONE for effect in own)
            if deletes_one and any(node in part.nodes and part.repeats_unattended(node) for part in found):
                own = [_on_every_lap(effect) for effect in own]
            harmful = (
                effect._replace(guard="limit") if effect.how == WRITTEN_SQL.how and self._is_vetted(node) else effect
                for effect in harms(own)
            )
            yield from ((node, effect) for effect in harmful)

    def _is_vetted(self, node: Node) -> bool:
        """Whether an earlier node hands a statement in the state to a function that judges it, or refuses deletes."""
        steps = [other.step for other in self._before(node) if other.step is not None]
        vetted = (step.keys(call) for step in steps for call in sanitizers.vetting_calls(self._program, step.scope))
        return any(name_suggests("statement", key) for keys in vetted for key in keys) or any(
            sanitizers.name_the_deletes((one.test for one in step.scope.index.early_exits), step.frame)
            for step in steps
        )

    def _before(self, node: Node) -> list[Node]:
        earlier = cycles.reachable(((edge.target, edge.source) for edge in self._graph.edges), node.name)
        return [other for other in self._graph.nodes.values() if other.name in earlier and other is not node]

    def is_approved_earlier(self, node: Node, runs: Sequence[Use[Entry]]) -> bool:
        graph = self._graph
        if any(paused_names(graph, run, before_only=True) & {node.name, "*", None} for run in runs):
            return True
        paused = {name for run in runs for name in paused_names(graph, run)}
        others = (other for other in self._before(node) if not self._is_only_for_large(other))
        is_asked = any(other.name in paused or other.is_unknown or self.asks(other) for other in others)
        return is_asked or (bool(paused) and not graph.is_complete)

    def _is_only_for_large(self, node: Node) -> bool:
        """Whether the routers send only batches above some higher size to the node."""

        def is_large(choice: ir.Node, step: Step) -> bool:
            sizes = (
                (approvals.size_limit(test, step.frame), truth)
                for test, truth in sanitizers.conditions_for(choice, step.frame)
            )
            return any(size is not None and size[1] == truth and size[0] > self._threshold for size, truth in sizes)

        edges = [edge for edge in self._graph.edges if edge.target == node.name]
        return bool(edges) and all(
            edge.step and all(is_large(one, edge.step) for one in edge.choices) for edge in edges
        )


def as_hazard(node: Node, effect: Effect, built_in: Scope, framework: str) -> Hazard:
    """At the node's function; or where it is added, if the function is in another file."""
    place: tuple[ir.Node, Scope] = (node.added.call, node.added.frame.scope)
    if node.step is not None and node.step.scope.path == built_in.path and node.step.scope.outer is not None:
        place = (node.step.scope.function, node.step.scope.outer)
    return Hazard(*place, node.name, effect, framework, is_node=True)


def _effects_of(node: Node) -> list[Effect]:
    step = node.step
    found = effects(step.frame, {step.state: frozenset({"state"})}) if step and step.state else []
    # A state also holds paths and names that no model wrote, so only what is called code counts as run.
    return [
        e
        for e in found
        if e.kind != RUNS or any(name_suggests("code", source.rpartition(".")[2]) for source in e.sources)
    ]


def _on_every_lap(effect: Effect) -> Effect:
    if effect.kind != DELETES_ONE:
        return effect
    return effect._replace(kind=DELETES_MANY, how=f"{effect.how} on every lap of a cycle")
