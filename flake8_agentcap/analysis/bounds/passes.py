"""Builds a cycle's graph again and again, each time with the helpers that the last one showed to matter."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from flake8_agentcap.analysis.bounds import errors
from flake8_agentcap.analysis.bounds.cycle import CycleBuilder
from flake8_agentcap.analysis.bounds.inlining import MAX_NODES, MAX_NODES_IN_FULL, Interest
from flake8_agentcap.semantic import cycles, summaries
from flake8_agentcap.semantic.control_flow.builder import CAUGHT
from flake8_agentcap.semantic.control_flow.graph import Kind, Node, reachable, sliced
from flake8_agentcap.semantic.control_flow.terms import (
    SIZE,
    Operation,
    Place,
    Read,
    places,
)

_MAX_PASSES = 5


@dataclass
class Cycle:
    entry: Node
    everything: list[Node]  # before it was sliced
    builder: CycleBuilder


def built(make: Callable[[Interest | None], CycleBuilder], interest: Interest | None) -> Cycle:
    """Each pass inlines what the one before found to matter, until that is no more. That is added to `interest`."""
    for _ in range(_MAX_PASSES):
        builder = make(interest)
        builder.build()
        builder.moved |= builder.effects.names("raises", "lowers")
        if interest is not None and not interest.is_narrow and builder.size > MAX_NODES_IN_FULL:
            interest.is_narrow, interest.tested, interest.counted = True, set(), set()
            return built(make, interest)
        everything = reachable([builder.entry])
        cycle = Cycle(sliced(builder.entry, partial(_matters, builder), errors.is_label), everything, builder)
        if interest is None:
            break
        kept = [node for node in reachable([cycle.entry]) if node.kind is not Kind.ASK]
        tested = {place for node in kept for place in (*places(node.term), *_queue_of(node))}
        bare = (node.term for node in kept if node.kind is Kind.TEST and isinstance(node.term, Read))
        tested |= {term.place.at(SIZE) for term in bare if not term.place.is_size}
        is_full = builder.size > MAX_NODES and bool(interest.tested)
        inlined = summaries.summary_of(
            builder.program, *(one for one in builder.scopes if one is not builder.home.scope)
        )
        stepped = (builder.effects | inlined).names("steps")
        if is_full or (tested <= interest.tested and builder.moved <= interest.moved and stepped <= interest.stepped):
            break
        interest.stepped |= stepped
        interest.tested |= tested
        interest.moved |= builder.moved
        moving = (node.place for node in everything if isinstance(node.term, Operation) and node.place is not None)
        interest.counted |= {p.name for p in moving if not p.is_size and not isinstance(p.root.home, tuple)}
    return cycle


def goes_round(nodes: Iterable[Node], onward: Callable[[Node], Iterable[Node]]) -> bool:
    """Whether those ways alone let it ask the model in one iteration after another."""
    return any({Kind.HEAD, Kind.ASK} <= {node.kind for node in part} for part in cycles.condensed(nodes, onward))


def _queue_of(node: Node) -> list[Place]:
    return [node.place.at(SIZE)] if node.kind in (Kind.WAIT, Kind.DOUBT) and node.place is not None else []


def _matters(builder: CycleBuilder, node: Node) -> bool:
    if node.note == CAUGHT:
        return builder.errors_are_real
    return node.kind in (Kind.HEAD, Kind.ASK, Kind.WAIT, Kind.DOUBT, Kind.MARK) and not errors.is_label(node)
