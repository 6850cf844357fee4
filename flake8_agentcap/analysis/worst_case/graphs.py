"""The model calls of one run of a graph, given those of each node."""

from __future__ import annotations

import math
from collections.abc import Mapping

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds.limits import Limit
from flake8_agentcap.analysis.langgraph.graphs import BuiltGraph
from flake8_agentcap.analysis.langgraph.guards import Component
from flake8_agentcap.analysis.langgraph.structure import START, Edge, Graph
from flake8_agentcap.analysis.worst_case import sums
from flake8_agentcap.analysis.worst_case.sums import Sum, counted
from flake8_agentcap.analysis.worst_case.turns import Allowance
from flake8_agentcap.catalog import patterns
from flake8_agentcap.semantic import cycles
from flake8_agentcap.semantic.inference import classes, expressions, values
from flake8_agentcap.verdict import Bound, Place

_MAX_STEPS = 12_000  # to follow one by one

Choices = dict[str, list[set[str]]]  # after each node, one node of each set runs


def one_run(
    built: BuiltGraph,
    costs: Mapping[str, Sum],
    allowance: Allowance | None,
    place: Place,
    name: str,
    *,
    is_backstop: bool,
) -> Sum:
    """`is_backstop`: the limit is so high that it says nothing about a cycle which ends by itself."""
    graph = built.graph
    pairs = [(edge.source, edge.target) for edge in graph.edges]
    live = {START} | cycles.reachable(pairs, START)
    costs = {node: cost for node, cost in costs.items() if node in live and not cost.is_zero}
    looping = [part for part in built.components if any(node.name in costs for node in part.nodes)]
    choices = _choices(graph)
    forks = any(len(sets) > 1 for sets in choices.values())
    weights = {node: cost.calls or 0 for node, cost in costs.items()}

    starts: list[str] = []  # counters whose first value is the run's input
    if not looping and not (forks and built.components):
        calls, note = _most_calls(choices, weights, len(graph.nodes), forks=forks), "its costliest way"
    elif (steps := _counted_steps(built)) is not None and (allowance is None or steps < allowance.limit):
        calls, note = _most_calls(choices, weights, steps, forks=forks), f"its counters end it within {steps:,} steps"
        starts = [limit.label for part in built.components if (limit := _counter(part)) and limit.amount is None]
    elif allowance is None:
        return sums.no_number(place, f"the source shows no number of steps for {name}")
    elif allowance.is_default and is_backstop and all(part.outcome.bound is not Bound.NONE for part in looping):
        return sums.no_number(place, f"the source does not show how often the cycle of {name} goes round")
    else:
        calls = _most_calls(choices, weights, allowance.limit, forks=forks)
        note = f"its costliest way of {counted(allowance.limit, 'step')} ({allowance.source}) through these nodes"
    found = sums.step(calls, place, f"{name}: {note}", *costs.values())
    for label in starts:
        found = found.assuming(f"`{label}` starts at 0")
    sent = {edge.target for edge in graph.edges if _may_send(graph, edge)}
    return found.assuming("each fan-out sends one task") if not sent.isdisjoint(costs) else found


def _counted_steps(built: BuiltGraph) -> int | None:
    """Where a counter ends each cycle. Between two of its tests, no node runs twice."""
    steps = len(built.graph.nodes)
    for part in built.components:
        if (limit := _counter(part)) is None:
            return None
        steps += math.ceil(limit.amount or limit.written or 0) * len(part.nodes)
    return steps


def _counter(part: Component) -> Limit | None:
    limits = part.outcome.limits if part.outcome.bound is Bound.CAPPED else ()
    return next((one for one in limits if one.unit == "turns" and (one.amount or one.written)), None)


def _choices(graph: Graph) -> Choices:
    found: dict[str, dict[object, set[str]]] = {}
    lists = {edge.step for edge in graph.edges if edge.step is not None and _may_name_several(edge)}
    for edge in graph.edges:
        is_a_choice = edge.is_conditional and edge.step not in lists and (edge.step is not None or edge.is_read)
        chooser = (edge.step or edge.expr.node) if is_a_choice else edge.target
        found.setdefault(edge.source, {}).setdefault(chooser, set()).add(edge.target)
    return {source: list(sets.values()) for source, sets in found.items()}


def _may_name_several(edge: Edge) -> bool:
    """Whether a router or a command may answer with a list."""
    if edge.step is None:
        return False
    given = [*edge.choices, *(item.value for item in getattr(edge.expr.node, "items", ()) if item.name == "goto")]
    roots = (root for node in given for root in values.roots(expressions.evaluate(node, edge.step.frame)))
    return any(isinstance(root, values.Items) for root in roots) or any(isinstance(node, ir.Loop) for node in given)


def _may_send(graph: Graph, edge: Edge) -> bool:
    if edge.step is None:
        return False
    frames = (edge.step.frame.inner(scope) for scope in edge.step.scope.within())
    made = (expressions.evaluate(call, frame) for frame in frames for call in frame.scope.index.calls)
    return any(patterns.matches(graph.words.send, one.name) for value in made for one in classes.externals(value))


def _most_calls(choices: Choices, weights: Mapping[str, int], steps: int, *, forks: bool) -> int:
    """In each step a node runs at most once, however many edges lead to it."""
    followed = min(steps, _MAX_STEPS)
    nodes = {START, *choices, *(target for sets in choices.values() for one in sets for target in one)}
    active, at_once = {START}, weights.get(START, 0)
    for _ in range(followed):
        active = {target for node in active for one in choices.get(node, ()) for target in one}
        at_once += sum(weights.get(node, 0) for node in active)
    # From each node on: one target of each router, and the targets of all plain edges.
    ahead = dict.fromkeys(nodes, 0)
    for _ in range(followed + 1):
        ahead = {
            node: min(
                at_once, weights.get(node, 0) + sum(max(ahead[to] for to in one) for one in choices.get(node, ()))
            )
            for node in nodes
        }
    each_step = sum(weights.values()) if forks else max(weights.values(), default=0)
    return ahead[START] + (steps - followed) * each_step
