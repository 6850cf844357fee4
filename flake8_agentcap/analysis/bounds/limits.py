"""What a counter's limit amounts to, and in which unit."""

from __future__ import annotations

import math
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds.counters import Counter
from flake8_agentcap.analysis.bounds.measures import CLOCK, Comparison, Measures
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.control_flow.graph import Node
from flake8_agentcap.semantic.control_flow.terms import Constant, Read
from flake8_agentcap.semantic.inference import expressions, values


class Limit(NamedTuple):
    label: str  # the counter, as a message names it
    test: Node
    unit: str | None = None  # None where the source does not show what is counted
    amount: float | None = None
    written: float | None = None  # what the counter is compared with, where it is not known where that starts
    is_plain: bool = True  # it needs no check against the very numbers


def limit_of(counter: Counter, test: Node, measures: Measures, *, is_alone: bool = True) -> Limit:
    comparison = measures.comparison(test)
    assert comparison is not None
    difference, place = comparison.difference, counter.place
    factor = dict(counter.quantity).get(CLOCK)
    if factor is not None:
        unit = "seconds" if measures.places.cycle.builder.frame.scope.module.exports is None else "milliseconds"
        if test.note:
            return Limit(syntax.spelled(test.at.node) if test.at else test.note, test)
        return Limit("a deadline", test, unit, _duration(comparison, abs(factor)))
    is_plain = not comparison.is_equality and not any(isinstance(term, Constant) for term in difference.unknown)
    limit = Limit(str(place) or "range", test, _unit(counter, measures), is_plain=is_plain)
    if difference.unknown or len(difference.terms) > 1 or not is_alone:
        return limit
    start = measures.start(place)
    goal = -difference.constant / difference.terms[place]
    distance = (goal - (start or 0)) * counter.sign / (counter.step or 1)
    amount = max(math.ceil(distance), 0) if limit.unit == "turns" else distance
    return limit._replace(amount=amount) if start is not None else limit._replace(written=amount)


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
