"""A comparison as a sum of places against a limit, and what each store does to that sum."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds import clocks
from flake8_agentcap.analysis.bounds.copies import CLOCK, Copies
from flake8_agentcap.analysis.bounds.places import Places
from flake8_agentcap.analysis.bounds.states import Vertex
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.frontend import SHRINKS
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.control_flow.expressions import WEAK
from flake8_agentcap.semantic.control_flow.graph import Kind, Node, reachable
from flake8_agentcap.semantic.control_flow.terms import (
    SIZE,
    Computed,
    Constant,
    Operation,
    Origin,
    Place,
    Read,
    Term,
    element_in,
    number,
    parts,
)
from flake8_agentcap.semantic.control_flow.terms import places as read_places
from flake8_agentcap.semantic.inference import expressions, values

_LAG = Computed(Origin.OWN)  # how far a copy, or another clock, is behind
_KEEPS_ORDER = frozenset(
    {"min", "int", "round", "floor", "ceil", "total_seconds", "seconds", "timestamp", "getTime", "valueOf"}
)
_NO_LIMIT = 1e9  # in any unit
_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


@dataclass
class Sum:
    """`constant`, plus each of the `terms` times its factor."""

    terms: dict[Place, float] = field(default_factory=dict)
    constant: float = 0
    unknown: list[Term] = field(default_factory=list)  # what is added besides
    is_weak: bool = False  # a step in it may do nothing

    def plus(self, other: Sum, factor: float = 1) -> Sum:
        terms = dict(self.terms)
        for place, own in other.terms.items():
            terms[place] = terms.get(place, 0) + own * factor
        terms = {place: own for place, own in terms.items() if own}
        return Sum(
            terms, self.constant + other.constant * factor, self.unknown + other.unknown, self.is_weak or other.is_weak
        )

    @property
    def amount(self) -> float | None:
        return None if self.terms or self.unknown else self.constant


class Comparison(NamedTuple):
    """A test as `difference <operator> 0`."""

    difference: Sum
    operator: str
    limits: tuple[Read, ...]  # the places in it that nothing changes

    @property
    def is_equality(self) -> bool:
        return self.operator in ("==", "!=")


class Step(NamedTuple):
    sign: int  # 0 leaves it as it is
    size: float | None = None
    is_weak: bool = False  # it may do nothing
    is_a_guess: bool = False  # it may even go the other way


class Measures(Copies):
    def __init__(self, places: Places, vertices: list[Vertex]) -> None:
        super().__init__(places, vertices)
        self.comparison, self.step = cache(self._comparison), cache(self._step)
        self.is_not_a_number = cache(self._is_not_a_number)

    def _comparison(self, test: Node) -> Comparison | None:
        term = test.term
        if isinstance(term, Read):
            sized = term.place.at(SIZE)
            is_sized = term.place.is_size or (self._is_resized(sized, test) and not self._is_an_array(sized, test))
            if is_sized:
                term = Operation(">", (Read(term.place if term.place.is_size else sized), Constant(0)))
            elif self._is_a_number(term.place):
                term = Operation("!=", (term, Constant(0)))
        if isinstance(term, Computed) and term.origin is Origin.CLOCK:
            return Comparison(Sum({CLOCK: 1}, 0, [Constant(None)]), ">", ())
        if not isinstance(term, Operation) or term.operator not in syntax.COMPARISONS:
            return None
        if any(isinstance(side, Constant) and number(side) is None for side in term.operands):
            return None
        limits: list[Read] = []
        left, right = (self._sum(side, test, None, frozenset(), limits) for side in term.operands)
        difference, operator = left.plus(right, -1), term.operator
        if CLOCK in difference.terms and clocks.are_mixed(self, test):
            difference = difference.plus(Sum(unknown=[_LAG]))
        if next(iter(difference.terms.values()), 1) < 0:
            difference, operator = Sum().plus(difference, -1), _FLIPPED[operator]
        return Comparison(difference, operator, tuple(limits))

    def _is_a_number(self, place: Place) -> bool:
        """Whether arithmetic is stored there, or in a place that is copied there."""
        sources = [place]
        for term in (store.term for source in sources for store in self.places.stores(source)):
            if isinstance(term, Operation) or _function_of(term) == "min":
                return True
            if isinstance(term, Read) and term.place not in sources:
                sources.append(term.place)
        return False

    def _is_resized(self, size: Place, at: Node) -> bool:
        stores = (*self.places.stores(size), *self.places.stores(self.source(size, at)))
        return any(
            (step := self.step(store, place)) and step.sign
            for store in stores
            for place in {size, self.source(size, at)}
        )

    def _is_an_array(self, size: Place, test: Node) -> bool:
        """JavaScript's is true when it is empty. A text, which is not, has no method that shrinks it."""
        methods = (syntax.last_name(syntax.callee_of(store.at.node)) for store in self.places.stores(size) if store.at)
        return (
            test.at is not None and test.at.frame.scope.module.exports is not None and not SHRINKS.isdisjoint(methods)
        )

    def _sum(self, term: Term, at: Node, kept: Place | None, seen: frozenset[Node], limits: list[Read]) -> Sum:
        """`kept` is not replaced by what was last stored in it."""
        if isinstance(term, Constant):
            return Sum(unknown=[term]) if (amount := number(term)) is None else Sum(constant=amount)
        if isinstance(term, Read):
            return self._of_place(term, at, kept, seen, limits)
        if isinstance(term, Computed) and term.origin is Origin.CLOCK:
            return Sum({CLOCK: 1})
        if (element := element_in(term)) and self.places.stores(element.place):
            return self._of_place(element, at, kept, seen, limits)
        name = _function_of(term)
        if isinstance(term, Computed) and name not in _KEEPS_ORDER:
            is_written = len(term.operands) > 1 and all(map(number, term.operands[-2:]))  # `1 << 30`, `pow(10, 9)`
            amount = values.number(self.places.evaluated(term.expr)) if is_written and term.expr else None
            return Sum(unknown=[term]) if amount is None else Sum(constant=amount)
        sums = [self._sum(operand, at, kept, seen, limits) for operand in term.operands]
        moving = [one for one in sums if one.terms]
        if isinstance(term, Computed):
            most = next((one.amount for one in sums if one.amount), None)
            clip = Sum(unknown=[Constant(most)] if name == "min" else [])
            return moving[0].plus(clip) if len(moving) == 1 else Sum(unknown=[term])
        first, last = sums[0], sums[-1]
        if term.operator in ("+", "-"):
            return first.plus(last, 1 if term.operator == "+" else -1)
        if term.operator == "neg":
            return Sum().plus(first, -1)
        if term.operator == "*" and (first.amount is not None or last.amount is not None):
            return Sum().plus(last, first.amount) if first.amount is not None else Sum().plus(first, last.amount or 0)
        if term.operator == "//" and first.amount is not None and last.amount:
            return Sum(constant=first.amount // last.amount)
        if term.operator in ("/", "//") and last.amount:
            return Sum().plus(first, 1 / last.amount)
        if term.operator == "**" and first.amount is not None and last.amount is not None:
            return Sum(constant=abs(first.amount) ** min(last.amount, 30))
        return Sum(unknown=[term])

    def _of_place(self, read: Read, at: Node, kept: Place | None, seen: frozenset[Node], limits: list[Read]) -> Sum:
        place = read.place
        if not self.places.stores(place):
            limits.append(read)
            value = self.places.value(read) if self.places.is_trusted(place) else None
            if value is None and read.expr is not None and not self.places.is_trusted(place):
                return Sum({place: 1})
            amount = None if value is None or place.is_size else values.number(value)
            return Sum(unknown=[read]) if amount is None else Sum(constant=amount)
        is_replaced = place != kept and self.places.is_one_object(place)
        stores, from_entry = self.reaching(place, at) if is_replaced else ((), True)
        if (
            len(stores) == 1
            and (store := stores[0]) not in seen
            and store.place is not None
            and store.note in ("", WEAK)
        ):
            rest = place.path[len(store.place.path) :]
            source = (
                store.term if not rest else Read(store.term.place.at(*rest)) if isinstance(store.term, Read) else None
            )
            if source is not None:
                found = self._sum(source, store, kept, seen | {store}, limits)
                is_derived = place not in found.terms and (found.terms or not from_entry)
                if kept is not None and kept in found.terms and not rest and self.changes_between(kept, store, at):
                    return Sum({place: 1})
                if is_derived and (found.terms or not _is_counted(self.places.stores(place))):
                    is_stale = (from_entry or store not in self.in_laps) and self.may_be_stale(store, at, found.terms)
                    is_stale |= bool(found.terms and place.path) and self.places.has_hidden_stores(place)
                    if not is_stale or store in self.in_laps:
                        return found.plus(Sum(unknown=[_LAG] * is_stale, is_weak=store.note == WEAK))
        return Sum({place: 1})

    def _step(self, store: Node, place: Place) -> Step | None:
        """None where the store gives the place a value that is not its old one, moved."""
        term = store.term
        if store.place is not None and store.place != place:
            if not isinstance(term, Read):
                return _hidden_step(term, place)
            term = Read(term.place.at(*place.path[len(store.place.path) :]))
        found = self._sum(term, store, place, frozenset(), [])
        factor = found.terms.get(place, 0)
        if factor <= 0:
            hidden = _hidden_step(store.term, place) or self._jump_to_limit(store, place)
            return hidden or self._step_by_several_ways(found, store, place)
        is_rounded = found.constant % 1 and store.at and any(type(one) is ir.Call for one in ir.walk(store.at.node))
        is_weak = found.is_weak or store.note == WEAK or bool(is_rounded)
        if factor != 1:
            return Step(1 if factor > 1 else -1, is_a_guess=True)  # it stays at 0, and turns round below that
        if len(found.terms) == 1 and (not found.unknown or (found.constant < 0 and _is_clipped(found, is_whole=True))):
            return Step(int(math.copysign(1, found.constant)) if found.constant else 0, abs(found.constant), is_weak)
        is_down = _subtracts(term, place) or (found.constant < 0 and len(found.terms) == 1 and _is_clipped(found))
        # Another of the cycle's own numbers need not be above zero.
        others = (other for other in found.terms if other != place and _is_counted(self.places.stores(other)))
        is_own = any(self.places.origins(Read(other)) == {Origin.OWN} for other in others)
        is_stuck = not is_down and bool(found.unknown) and _is_clipped(found)  # `min` may hold it below the limit
        may_be_zero = (
            (found.constant < 0) != is_down if found.constant else not self._is_above_zero(found, store, place)
        )
        return Step(-1 if is_down else 1, is_a_guess=is_own or may_be_zero or is_stuck or _LAG in found.unknown)

    def _jump_to_limit(self, store: Node, place: Place) -> Step | None:
        """`turn = max_turns` is the last step, where every way out that tests the count is taken at that value."""
        if not isinstance(limit := store.term, Read) or store.place != place or not self.is_steady(limit):
            return None
        ways = {(test.term, side) for test, side in self.places.ways_out.items() if place in read_places(test.term)}
        found = set()
        for test, side in ways:
            if not isinstance(test, Operation) or read_places(test) != [place, limit.place]:
                return None
            is_plain = test.operator in syntax.ORDERINGS and all(isinstance(one, Read) for one in test.operands)
            is_met = is_plain and test.operator.endswith("=") != bool(side)
            found.add(Step(1 if test.operator.startswith(">") != bool(side) else -1, is_a_guess=not is_met))
        return found.pop() if len(found) == 1 else None

    def _step_by_several_ways(self, found: Sum, at: Node, place: Place) -> Step | None:
        """For a copy that several stores may have made, each from the place and by a step in the same direction."""
        pending, seen, steps = [found], {at}, set[float]()
        for total in pending:
            if list(total.terms.values()) != [1] or not _is_clipped(total):
                return None
            steps.add(total.constant)
            (source,) = total.terms
            for store in self.places.stores(source) if source != place else ():
                if store.place != source:
                    return None
                if store not in seen:
                    seen.add(store)
                    pending.append(self._sum(store.term, store, place, frozenset(), []))
        signs = {int(math.copysign(1, step)) for step in steps if step}
        if len(signs) != 1 or not any(place in total.terms for total in pending):
            return None
        return Step(signs.pop(), max(map(abs, steps)), is_a_guess=True)

    def _is_above_zero(self, step: Sum, store: Node, place: Place) -> bool:
        """A setting is taken to be, and so is what a request used. A count of errors or of matches need not be."""
        amounts = map(values.number, self._any_of(step.unknown))
        if len(step.terms) == 1 and any(amount is not None and amount <= 0 for amount in amounts):
            return False
        if CLOCK in step.terms or (len(step.terms) == 1 and all(map(self.is_steady, step.unknown))):
            return True
        added = [read for read in read_places(store.term) if read != place]
        if any(one.term == Constant(False) for read in added for one in self.places.stores(read)):
            return False  # the outcome of a test
        tested = {read.name for test in self.places.ways_out for read in read_places(test.term)}
        if any(read.is_size and read.name in tested for read in added):
            return True
        written = (
            part.expr.node
            for part in self.expanded(store.term, store)
            if isinstance(part, Read | Computed) and part.expr
        )
        return any(name_suggests("spending", syntax.word(node)) for node in ir.walk(*written))

    def is_steady(self, term: Term) -> bool:
        """Whether it is the same in every iteration."""
        for part in parts(term):
            if isinstance(part, Read) and (self.places.stores(part.place) or not self.places.is_trusted(part.place)):
                return False
            if isinstance(part, Read) and not part.place.root.name and self.places.near(part.place):
                return False  # a comprehension
            if isinstance(part, Computed) and part.origin is not Origin.PURE:
                return False
        return True

    def is_the_models(self, term: Term) -> bool:
        return Origin.MODEL in self.places.origins(term)

    def start(self, place: Place) -> float | None:
        """The number that a counter starts from."""
        first = reachable([self.places.cycle.entry], lambda node: node.kind is not Kind.HEAD)
        if stores := [store for store in self.places.stores(place) if store in first]:
            return self._sum(stores[0].term, stores[0], None, frozenset(), []).amount
        return self.places.start(place)

    def _is_not_a_number(self, place: Place) -> bool:
        """After JavaScript's `let n`, `n++` gives `NaN`, which passes no limit."""
        builder, stores = self.places.cycle.builder, self.places.stores(place)
        if builder.frame.scope.module.language == "python" or place.is_size or not stores:
            return False
        if any(self.step(store, place) is None for store in stores):
            return False
        read = (part for store in stores for part in self.expanded(store.term, store) if isinstance(part, Read))
        around = (part.expr.node.parent for part in read if part.expr and part.place == place)
        if any(getattr(node, "operator", "") in ("or", "??", "default") for node in around):
            return False
        first = builder.initial(place)
        return isinstance(first, values.Const) and first.value is ir.UNDEFINED

    def stuck_counter(self, test: Node) -> Place | None:
        """A variable that is compared with a limit, but keeps the 0 or 1 that it starts with."""
        is_a_switch = not isinstance(test.term, Operation) or any(number(side) == 0 for side in test.term.operands)
        comparison = None if is_a_switch else self.comparison(test)
        for read in comparison.limits if comparison and not comparison.difference.terms else ():
            is_a_variable = not read.place.is_size and not read.place.name.isupper()
            if is_a_variable and values.number(self.places.value(read) or values.NOTHING) in (0, 1):
                return read.place
        return None

    def may_be_undefined(self, comparison: Comparison) -> bool:
        """Of its limit."""
        return any(
            isinstance(one, values.Const) and one.value is ir.UNDEFINED for one in self._any_of(comparison.limits)
        )

    def may_have_no_limit(self, comparison: Comparison) -> bool:
        return any((values.number(one) or 0) >= _NO_LIMIT for one in self._any_of(comparison.difference.unknown))

    def _any_of(self, settings: Iterable[Term]) -> Iterator[values.Value]:
        """Whoever calls a function may leave a parameter at its default."""
        given = (self.places.value(term) for term in settings if isinstance(term, Read))
        for root in (root for value in given for root in values.roots(value or values.NOTHING)):
            default = root.default if isinstance(root, values.Unknown) else None
            yield from values.roots(expressions.force(default)) if default else [root]


def _hidden_step(term: Term, place: Place) -> Step | None:
    """As in `state = State(state.turn + 1)`, where the graph does not show what becomes of the sum."""
    for part in parts(term) if isinstance(term, Computed) else ():
        if isinstance(part, Operation) and part.operator in ("+", "-") and place in read_places(part.operands[0]):
            return Step(1 if part.operator == "+" else -1, is_a_guess=True) if number(part.operands[1]) else None
    return None


def _function_of(term: Term) -> str:
    return syntax.spelled(term.expr.node).rpartition(".")[2] if isinstance(term, Computed) and term.expr else ""


def _is_counted(stores: list[Node]) -> bool:
    """A counter that is reset before it is tested is still a counter, whose flaw is to be named."""
    return any(isinstance(store.term, Operation) and store.place in read_places(store.term) for store in stores)


def _subtracts(term: Term, place: Place) -> bool:
    return isinstance(term, Operation) and term.operator == "-" and isinstance(term.operands[0], Read)


def _is_clipped(found: Sum, *, is_whole: bool = False) -> bool:
    """By `min`. Clipped to a whole number, a count that goes down by one still meets zero."""
    clips = [term.value for term in found.unknown if isinstance(term, Constant)]
    return len(clips) == len(found.unknown) and (not is_whole or all(type(one) is int and one > 0 for one in clips))
