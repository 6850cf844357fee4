"""What a counter's limit amounts to, and in which unit."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds.copies import CLOCK
from flake8_agentcap.analysis.bounds.counters import Counter, side_with_room
from flake8_agentcap.analysis.bounds.measures import Comparison, Measures
from flake8_agentcap.analysis.bounds.states import Vertex, reached
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.terms import Constant, Read, places
from flake8_agentcap.semantic.inference import expressions, values


class Limit(NamedTuple):
    label: str  # the counter, as a message names it
    counter: Counter
    test: Node
    unit: str | None = None  # None where the source does not show what is counted
    amount: float | None = None
    written: float | None = None  # what the counter is compared with, where it is not known where that starts
    is_plain: bool = True  # it needs no check against the very numbers
    room: int | None = None  # how many of the counter's values pass the test


def limit_of(counter: Counter, test: Node, measures: Measures, *, is_alone: bool = True) -> Limit:
    comparison = measures.comparison(test)
    assert comparison is not None
    difference, place = comparison.difference, counter.place
    factor = dict(counter.quantity).get(CLOCK)
    if factor is not None:
        unit = "seconds" if measures.places.cycle.builder.frame.scope.module.exports is None else "milliseconds"
        if test.note:
            return Limit(syntax.spelled(test.at.node) if test.at else test.note, counter, test)
        return Limit("a deadline", counter, test, unit, _duration(comparison, abs(factor)))
    is_plain = not comparison.is_equality and not any(isinstance(term, Constant) for term in difference.unknown)
    is_an_index = not place.root.name and place.root.home is not None  # a graph's state has no name either
    limit = Limit("range" if is_an_index else str(place), counter, test, _unit(counter, measures), is_plain=is_plain)
    if difference.unknown or len(difference.terms) > 1 or not is_alone:
        return limit
    start = measures.start(place)
    goal = -difference.constant / difference.terms[place]
    distance = (goal - (start or 0)) * counter.sign / (counter.step or 1)
    amount = max(math.ceil(distance), 0) if limit.unit == "turns" else distance
    if start is None:
        return limit._replace(written=amount)
    passes_at_goal = comparison.operator in ("<=", ">=") and side_with_room(comparison, counter.sign) == 0
    passes_at_goal |= comparison.operator in ("<", ">") and side_with_room(comparison, counter.sign) == 1
    room = max(math.floor(distance) + 1 if passes_at_goal else math.ceil(distance), 0)
    return limit._replace(amount=amount, room=room if limit.unit == "turns" else None)


def most_turns(counter: Counter, measures: Measures, vertices: list[Vertex]) -> int | None:
    """The most iterations that ask the model, where the counter advances and is tested between any two of them."""
    test = counter.tests[0]
    side = side_with_room(measures.comparison(test), counter.sign)
    asks = [vertex for vertex in vertices if vertex.node.kind is Kind.ASK]

    def advances(node: Node, _: int) -> bool:
        return node in counter.advances

    def asks_again(is_cut: Callable[[Node, int], bool]) -> bool:
        heads = [vertex for vertex in reached(asks, is_cut) if vertex.node.kind is Kind.HEAD]
        return not reached(heads, is_cut).isdisjoint(asks)

    room = limit_of(counter, test, measures).room
    is_moved_back = any(
        store not in counter.advances and _is_live(store, asks) for store in measures.places.stores(counter.place)
    )
    if room is None or is_moved_back or asks_again(advances) or asks_again(lambda *way: way == (test, side)):
        return None
    if counter.place not in places(test.term):
        return room + 1  # the test reads a copy, which may be a step behind
    before_first_ask = reached(vertices[:1], advances).isdisjoint(asks)
    before_test = all(vertex.node is not test for vertex in reached(asks, advances))
    return max(room + 1 - before_first_ask - before_test, 1)


def _is_live(store: Node, asks: list[Vertex]) -> bool:
    """Whether it can come between two asks."""
    after = [vertex for vertex in reached(asks) if vertex.node is store]
    return not reached(after).isdisjoint(asks)


def _unit(counter: Counter, measures: Measures) -> str | None:
    """A fixed step counts turns. Otherwise the providers' own fields tell what is added up."""
    if counter.step is not None:
        return None if counter.place.is_size and counter.sign < 0 else "turns"
    added = [part for store in counter.advances for part in measures.expanded(store.term, store)]
    names = [part.place.name for part in added if isinstance(part, Read) and part.place != counter.place]
    is_scaled = any(getattr(part, "operator", "") in ("*", "/") for part in added)
    if any(name_suggests("cost", name) for name in names):
        return "usd"
    return "tokens" if not is_scaled and any(name_suggests("tokens", name) for name in names) else None


def _duration(comparison: Comparison, factor: float) -> float | None:
    """From `now - start > 60`, or from the `now + 60` that a deadline was given."""
    if len(comparison.difference.unknown) != 1 or not isinstance(read := comparison.difference.unknown[0], Read):
        return None
    if comparison.difference.constant:
        return abs(comparison.difference.constant) / factor
    events = read.expr.frame.scope.index.events.get(syntax.dotted(read.expr.node), []) if read.expr else []
    given = events[0].value if len(events) == 1 else None
    if read.expr is None or not isinstance(given, ir.Operation) or given.operator != "+":
        return None
    return next(
        filter(None, (values.number(expressions.evaluate(side, read.expr.frame)) for side in given.operands)), None
    )
