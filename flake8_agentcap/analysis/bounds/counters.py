"""Cuts out of a graph of states what cannot go on for ever, because a quantity moves towards a limit.

Take a quantity that nothing in a component moves back. An endless run either stops advancing it, or passes every
limit and then never again takes the side of a test that needs room. Both smaller graphs are searched in turn.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from flake8_agentcap.analysis.bounds.copies import CLOCK
from flake8_agentcap.analysis.bounds.cycle import GUESS, RETURNS
from flake8_agentcap.analysis.bounds.measures import Comparison, Measures
from flake8_agentcap.analysis.bounds.states import Vertex, reached
from flake8_agentcap.semantic import cycles
from flake8_agentcap.semantic.control_flow.graph import Kind, Node, reachable
from flake8_agentcap.semantic.control_flow.terms import Constant, Place, Read

Way = tuple[Vertex, int]  # an edge, by its source and its place among that node's successors
Quantity = tuple[tuple[Place, float], ...]
_MAX_WORK, _LEAST_WORK = 60_000, 100


class Counter(NamedTuple):
    """A quantity, as it is in one component."""

    quantity: Quantity
    sign: int  # the way in which it moves
    advances: frozenset[Node]
    tests: tuple[Node, ...]  # those that can stop it, the one that leaves the component first
    step: float | None  # the least

    @property
    def place(self) -> Place:
        return self.quantity[0][0]


@dataclass
class Search:
    measures: Measures
    is_hopeful: bool = False  # a counter that may well work is taken to
    usable: Callable[[Counter, Node], bool] = lambda counter, test: True
    stops_at_first: bool = False  # where one endless component is answer enough
    used: list[Counter] = field(default_factory=list)
    work: int = 0  # in vertices

    def endless(self, vertices: Collection[Vertex], cut: frozenset[Way] = frozenset()) -> list[list[Vertex]]:
        """The components in which a run can go round, and ask the model, for ever."""
        found: list[list[Vertex]] = []
        for part in components(vertices, cut):
            found += self._within(part, cut)
            if found and self.stops_at_first:
                break
        return found

    @property
    def gave_up(self) -> bool:
        return self.work > _MAX_WORK

    def _within(self, part: list[Vertex], cut: frozenset[Way]) -> list[list[Vertex]]:
        members = set(part)
        for counter in self.counters_of(part, cut) if not self.gave_up else ():
            finite = {way for way in self._needing_room(counter, part) if way not in cut and _stays(way, members)}
            if finite:
                self.used.append(counter)
                self.work += max(len(part), _LEAST_WORK)
                found = self.endless(part, cut | finite)
                if CLOCK not in dict(counter.quantity) and not (found and self.stops_at_first):
                    found += self.endless([vertex for vertex in part if vertex.node not in counter.advances], cut)
                return found
        return [part]

    def _needing_room(self, counter: Counter, part: list[Vertex]) -> Iterator[Way]:
        sides = {test: side_with_room(self.measures.comparison(test), counter.sign) for test in counter.tests}
        return ((vertex, sides[vertex.node]) for vertex in part if vertex.node in sides)

    def counters_of(self, part: list[Vertex], cut: frozenset[Way] = frozenset()) -> Iterator[Counter]:
        members = set(part)
        nodes = dict.fromkeys(vertex.node for vertex in part)
        leaving = {vertex.node for vertex in part if any(target not in members for _, target in vertex.next)}
        staying = [(vertex, index) for vertex in part for index, target in vertex.next if target in members]
        compared = compared_in(self.measures, nodes, is_hopeful=self.is_hopeful)
        for quantity, tests in sorted(compared.items(), key=lambda pair: leaving.isdisjoint(pair[1])):
            if (counter := self._moving(quantity, nodes)) is None:
                continue
            stopping = (test for test in tests if self._can_stop(counter, test, staying, cut))
            if kept := [test for test in stopping if self.usable(counter, test)]:
                yield counter._replace(tests=tuple(sorted(kept, key=lambda test: test not in leaving)))

    def _can_stop(self, counter: Counter, test: Node, staying: list[Way], cut: frozenset[Way]) -> bool:
        """A test for equality must not be stepped over, and must leave when it is met."""
        comparison = self.measures.comparison(test)
        if comparison is None:
            return True
        # No number is above, below or equal to `undefined`.
        goes_on_if_false = comparison.is_equality or side_with_room(comparison, counter.sign) == 1
        if goes_on_if_false and not self.is_hopeful and self.measures.may_be_undefined(comparison):
            return False
        if counter.place.is_size and counter.sign < 0 and _has_room_when_empty(comparison):
            return False
        if not comparison.is_equality:
            return True
        met = 1 - side_with_room(comparison, counter.sign)
        is_met_once = not any(vertex.node is test and index == met for vertex, index in staying)
        taken = (self.measures.step(store, place) for store in counter.advances for place, _ in counter.quantity)
        if self.is_hopeful and is_met_once and counter.step is None:
            return True
        if not is_met_once or counter.step != 1 or len({step.size for step in taken if step and step.sign}) != 1:
            return False
        stores = [(store, place) for place, _ in counter.quantity for store in self.measures.places.stores(place)]
        steps = {store for store, place in stores if self.measures.step(store, place)}
        if not self.is_hopeful:
            if any(isinstance(one, Read) and not one.place.is_size for one in comparison.difference.unknown):
                return False  # a limit such as -1, `None` or "10" is never met
            resets = {store for store, _ in stores} - steps
            jumps = {store for store in resets if not isinstance(store.term, Constant)} & self.measures.in_laps
            # This component may be what is left after the limit has been met and passed.
            past = [target for vertex, _ in staying if vertex.node is test for at, target in vertex.next if at == met]
            if jumps or any(vertex.node is test for vertex in reached(past, lambda node, _: node in resets)):
                return False
            return steps.isdisjoint(reachable((step.next[0] for step in steps), lambda node: node is not test))
        sure = {(vertex.node, index) for vertex, index in staying if (vertex, index) not in cut}
        untested = [step.next[0] for step in counter.advances]
        for node in (node for node in untested if node is not test):
            untested += [one for index, one in enumerate(node.next) if (node, index) in sure and one not in untested]
        return len(counter.advances) == 1 or counter.advances.isdisjoint(untested)

    def _moving(self, quantity: Quantity, nodes: Collection[Node]) -> Counter | None:
        """None unless it moves, and only one way."""
        signs = {int(math.copysign(1, factor)) for place, factor in quantity if place == CLOCK}
        advances, sizes = set(), []
        has_returns = not self.is_hopeful and any(node.note == RETURNS for node in nodes)
        for place, factor in quantity:
            if place != CLOCK and not self.measures.places.is_trusted(place):
                return None
            if not self.is_hopeful and self.measures.places.has_hidden_stores(place):
                return None
            is_one = self.measures.places.is_one_object(place)
            if not is_one and (not self.is_hopeful or self.measures.places.is_picked_by_the_model(place)):
                return None
            # A call that has returned may have made any store.
            takes_all = has_returns and self.measures.places.outlives_calls(place)
            for store in (store for store in self.measures.places.stores(place) if takes_all or store in nodes):
                if (step := self.measures.step(store, place)) is None:
                    # The limit may be a field of settings that are built anew on each lap.
                    is_a_limit = len(quantity) > 1 and store.place != place and not place.is_size
                    if not (self.is_hopeful and (store.note == GUESS or is_a_limit)):
                        return None
                elif step.is_a_guess and not self.is_hopeful:
                    return None
                elif step.sign:
                    signs.add(step.sign * int(math.copysign(1, factor)))
                    if store in nodes and (self.is_hopeful or not step.is_weak):
                        advances.add(store)
                        sizes.append(step.size and step.size * abs(factor))
        if len(signs) != 1 or not (advances or CLOCK in dict(quantity)):
            return None
        known = [size for size in sizes if size]
        return Counter(quantity, signs.pop(), frozenset(advances), (), min(known) if known == sizes and known else None)


def compared_in(measures: Measures, nodes: Collection[Node], *, is_hopeful: bool = True) -> dict[Quantity, list[Node]]:
    """The tests of each quantity against a limit that stays as it is."""
    found: dict[Quantity, list[Node]] = {}
    for test in (node for node in nodes if node.kind is Kind.TEST):
        comparison = measures.comparison(test)
        if comparison is None or not math.isfinite(comparison.difference.constant):
            continue
        terms = comparison.difference.terms.items()
        moving = tuple(
            term
            for term in terms
            if term[0] == CLOCK
            or any(s in nodes for s in measures.places.stores(term[0]))
            or not measures.places.is_trusted(term[0])
        )
        is_sure = all(map(measures.is_steady, comparison.difference.unknown))
        is_sure = is_sure and not measures.may_have_no_limit(comparison)
        is_sure = is_sure and not (
            moving and any(measures.places.has_hidden_stores(one.place) for one in comparison.limits)
        )
        if moving and (is_sure or (is_hopeful and not any(map(measures.is_the_models, comparison.difference.unknown)))):
            found.setdefault(moving, []).append(test)
    return found


def side_with_room(comparison: Comparison | None, sign: int) -> int:
    """Which successor a test takes until a quantity that moves that way has reached its limit."""
    if comparison is None or comparison.is_equality:
        return int(comparison is not None and comparison.operator == "==")
    return int(comparison.operator.startswith("<") != (sign > 0))


def _has_room_when_empty(comparison: Comparison) -> bool:
    """As `len(tasks) >= 0` has."""
    difference = comparison.difference
    is_past_zero = difference.constant > 0 or (difference.constant == 0 and comparison.operator in (">=", "<"))
    return is_past_zero and len(difference.terms) == 1 and not difference.unknown


def components(vertices: Collection[Vertex], cut: frozenset[Way]) -> list[list[Vertex]]:
    """The strongly connected ones that both start an iteration and ask the model."""
    members = set(vertices)

    def successors(vertex: Vertex) -> list[Vertex]:
        return [target for index, target in vertex.next if target in members and (vertex, index) not in cut]

    found = (part for part in cycles.condensed(vertices, successors) if len(part) > 1)
    return [part for part in found if {Kind.HEAD, Kind.ASK} <= {vertex.node.kind for vertex in part}]


def _stays(way: Way, members: set[Vertex]) -> bool:
    return any(index == way[1] and target in members for index, target in way[0].next)
