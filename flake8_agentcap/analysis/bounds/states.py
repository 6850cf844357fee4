"""Splits each node of a cycle by the values of its flags, and if asked of its counters, dropping impossible ways."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds.cycle import RETURNS
from flake8_agentcap.analysis.bounds.places import Places, writes
from flake8_agentcap.semantic import dataflow, syntax
from flake8_agentcap.semantic.control_flow.graph import Kind, Node, copied_from, reachable
from flake8_agentcap.semantic.control_flow.terms import (
    SIZE,
    Computed,
    Constant,
    Operation,
    Origin,
    Place,
    Read,
    Term,
    Truth,
    Variable,
    element_in,
    number,
    parts,
    places,
)
from flake8_agentcap.semantic.inference import operators, values

State = dict[Place, object]
ASKED = Place(Variable("whether this iteration has asked", None))
_UNKNOWN = object()
_MAX_STATES_OF_A_NODE, _USUAL_VERTICES, _MAX_VERTICES, _MAX_NUMBER = 24, 8_000, 40_000, 2_100
_OPERATORS: dict[str, Callable[[Any, Any], object]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "//": operator.floordiv},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne},
}
_TEXT_METHODS: dict[str, tuple[Callable[..., object], int]] = {  # each with the number of its operands
    **dict.fromkeys(("lower", "toLowerCase"), (str.lower, 1)),
    **dict.fromkeys(("upper", "toUpperCase"), (str.upper, 1)),
    **dict.fromkeys(("strip", "trim"), (str.strip, 1)),
    **dict.fromkeys(("startswith", "startsWith"), (str.startswith, 2)),
}


@dataclass(eq=False, slots=True)
class Vertex:
    """A node in one state."""

    node: Node
    has_asked: bool = False
    next: list[tuple[int, Vertex]] = field(default_factory=list, repr=False)  # each with its place in `node.next`


def reached(starts: list[Vertex], is_cut: Callable[[Node, int], bool] = lambda node, index: False) -> set[Vertex]:
    found, pending = set(starts), list(starts)
    for vertex in pending:
        new = {target for index, target in vertex.next if not is_cut(vertex.node, index)} - found
        found |= new
        pending += new
    return found


class TooManyStates(Exception):
    pass


class Explorer:
    def __init__(self, known: Places, *, counts: bool, only: Collection[Place] | None = None) -> None:
        """With `counts`, numbers are followed too, from the values that the cycle starts with."""
        self._known, self._counts = known, counts
        self._is_python = known.cycle.builder.frame.scope.module.exports is None
        moved = (node.place for node in known.nodes if isinstance(node.term, Operation) and not node.note)
        self._numbers = {place for place in moved if place is not None and not place.is_size}
        read = {_flag(place) for node in known.nodes if node.kind is not Kind.ASK for place in places(node.term)}
        wanted = _with_sources(read if only is None else read.intersection(only), known)
        self._tracked = set(filter(self._can_track, wanted))
        constants = (number(part) or 0 for node in known.nodes for part in self._resolved(node.term))
        self._largest = min(2 * max(map(abs, constants), default=0) + 20, _MAX_NUMBER)
        self._live, self._has_merged = self._liveness(), False

    def _resolved(self, term: Term) -> list[Term]:
        found = [self._value(part, {}) if isinstance(part, Read | Operation) else part for part in parts(term)]
        return [part if isinstance(part, Constant | Computed) else Constant(part) for part in found]

    def _can_track(self, place: Place) -> bool:
        known = self._known
        is_changed = bool(known.stores(place) or known.stores(place.at(SIZE)))
        is_private = known.is_trusted(place) and (place in self._numbers or not known.set_elsewhere(place))
        is_private = is_private and not (place in self._numbers and known.has_hidden_stores(place))
        return is_changed and is_private and known.is_one_object(place) and (self._counts or place not in self._numbers)

    def _liveness(self) -> dict[Node, frozenset[Place]]:
        by_root: dict[Variable, list[Place]] = {}
        for place in self._tracked:
            by_root.setdefault(place.root, []).append(place)
        uses, kills = {}, {}
        for node in self._known.nodes:
            reads = [_flag(place) for place in places(node.term)] if node.kind is not Kind.ASK else []
            uses[node] = {place for read in reads for place in by_root.get(read.root, ()) if read.holds(place)}
            stored = by_root.get(node.place.root, ()) if node.kind is Kind.STORE and node.place else ()
            kills[node] = {place for place in stored if writes(node, place)}

        def rule(node: Node, facts: dict[Node, frozenset[Place]]) -> frozenset[Place]:
            return frozenset().union(*(facts[successor] for successor in node.next)) - kills[node] | uses[node]

        return dataflow.solve(reversed(self._known.nodes), lambda node: node.next, rule, frozenset[Place]())

    def explore(self) -> list[Vertex]:
        """The entry comes first."""
        start = {
            place: value for place in self._tracked if self._counts and (value := self.initial(place)) is not _UNKNOWN
        }
        found: dict[Node, dict[frozenset[tuple[Place, type, object]], Vertex]] = {}
        pending: list[tuple[Vertex, State]] = []
        most_states = min(_MAX_STATES_OF_A_NODE, max(_USUAL_VERTICES // len(self._known.nodes), 3))

        def vertex_of(node: Node, state: State) -> Vertex:
            known = found.setdefault(node, {})
            for tier, kept in enumerate(self._ever_fewer(node), 1):
                state = {place: value for place, value in state.items() if place in kept or place is ASKED}
                key = frozenset((place, type(value), value) for place, value in state.items())
                if key in known or self._counts or len(known) < tier * most_states:
                    break
            if key not in known:
                known[key] = Vertex(node, ASKED in state)
                pending.append((known[key], state))
            return known[key]

        vertex_of(self._known.cycle.entry, start)
        for vertex, state in pending:
            if len(pending) > _MAX_VERTICES:
                raise TooManyStates
            for index, successor in enumerate(vertex.node.next):
                if (after := self._after(vertex.node, index, state)) is not None:
                    vertex.next.append((index, vertex_of(successor, after)))
        return [vertex for vertex, _ in pending]

    def initial(self, place: Place) -> object:
        if place in self._numbers:
            return _UNKNOWN if (amount := self._known.start(place)) is None else amount
        found = {plain(root) for root in values.roots(self._known.cycle.builder.initial(place))}
        return found.pop() if len(found) == 1 and Truth.TRUE not in found else _UNKNOWN

    def _ever_fewer(self, node: Node) -> Iterator[Collection[Place]]:
        """The flags to keep at a node, and then those to keep if it has too many states."""
        yield self._live[node]
        self._has_merged = True
        yield from self._most_wanted

    @cached_property
    def _most_wanted(self) -> list[set[Place]]:
        """Those that lead out of the cycle, and for as long as there is room, those that outlive no request."""
        leading_out = _with_sources(self._known.deciding_exits(), self._known)
        brief = self._tracked.difference(*(live for node, live in self._live.items() if node.kind is Kind.ASK))
        return [leading_out | brief, leading_out, set()]

    def once_only(self) -> set[Node]:
        """The stores of a flag that bars every way back to them. Merged states no longer show that."""
        flags = (node for node in self._known.nodes if node.place in self._tracked and isinstance(node.term, Constant))
        return {node for node in flags if not self._may_repeat(node)} if self._has_merged else set()

    def _may_repeat(self, store: Node) -> bool:
        pending: list[tuple[Node, State]] = [(store, {})]
        seen = set()
        for node, state in islice(pending, _USUAL_VERTICES):
            for index, target in enumerate(node.next):
                if (after := self._after(node, index, state)) is None:
                    continue
                may_add = node is store or (node.kind is Kind.STORE and isinstance(node.term, Read))
                after = {p: v for p, v in after.items() if p in self._live[target] and (may_add or p in state)}
                if target is store or (not after and store in reachable([target])):
                    return True
                if after and (key := (target, frozenset(after.items()))) not in seen:
                    seen.add(key)
                    pending.append((target, after))
        return len(pending) > _USUAL_VERTICES

    def is_number(self, place: Place) -> bool:
        return place in self._numbers

    @property
    def has_numbers(self) -> bool:
        return bool(self._numbers)

    def _after(self, node: Node, index: int, state: State) -> State | None:
        """None where that way cannot be taken."""
        if node.kind is Kind.TEST:
            return self._assumed(node.term, not index, state)
        if node.kind is Kind.STORE and node.place is not None:
            return self._stored(node, node.place, state)
        if node.note == RETURNS:
            return {place: value for place, value in state.items() if not self._known.outlives_calls(place)}
        if self._counts and node.kind in (Kind.ASK, Kind.HEAD):
            return (
                {**state, ASKED: True} if node.kind is Kind.ASK else {p: v for p, v in state.items() if p is not ASKED}
            )
        return state

    def _stored(self, node: Node, place: Place, state: State) -> State:
        term = node.term
        if place.is_size:
            grows = isinstance(term, Operation) and term.operator == "+"
            after = {other: value for other, value in state.items() if other != _flag(place)}
            source = next(iter(places(term)), place)
            is_filled = state.get(_flag(source)) is Truth.TRUE if node.note or isinstance(term, Read) else True
            is_filled &= grows or isinstance(term, Read)
            return after | {_flag(place): Truth.TRUE} if is_filled and _flag(place) in self._tracked else after
        value = _UNKNOWN if node.note else self._value(term, state)
        if type(value) in (int, float) and abs(value) > self._largest and isinstance(term, Operation):  # type: ignore[arg-type]
            value = _UNKNOWN
        after = {other: old for other, old in state.items() if not writes(node, other)}
        if isinstance(term, Read):
            within = ((other, old) for other, old in state.items() if other != term.place and term.place.holds(other))
            copies = ((place.at(*other.path[len(term.place.path) :]), old) for other, old in within)
            after.update((copy, old) for copy, old in copies if copy in self._tracked)
        if value is not _UNKNOWN and place in self._tracked:
            after[place] = value
        return after

    def _value(self, term: Term, state: State) -> object:
        if isinstance(term, Constant):
            return term.value
        if isinstance(term, Computed):
            if (element := element_in(term)) is not None:
                return self._value(element, state) if element.place in state else _UNKNOWN
            return term.truth or self._of_a_text(term, state)
        if isinstance(term, Read):
            if term.place.is_size and isinstance(listed := self._known.value(term), values.Items):
                return Truth.TRUE if operators.truth(listed) else _UNKNOWN
            if term.place.is_size:
                return {Truth.TRUE: Truth.TRUE, Truth.EMPTY: 0}.get(state.get(_flag(term.place)), _UNKNOWN)  # type: ignore[call-overload]
            return state[term.place] if term.place in state else plain(self._known.value(term))
        given = [self._value(operand, state) for operand in term.operands]
        if term.operator in ("in", "not in") and isinstance(given[0], str) and (texts := _texts(term.operands[1])):
            return (given[0] in texts) == (term.operator == "in")
        return _applied(term.operator, given)

    def _of_a_text(self, term: Computed, state: State) -> object:
        """`answer.lower()` where the answer is a constant, as it is on a way that asks nobody."""
        call = term.expr.node if term.expr is not None and term.origin is Origin.PURE else None
        method = _TEXT_METHODS.get(syntax.last_name(call.callee)) if isinstance(call, ir.Call) else None
        given = [self._value(operand, state) for operand in term.operands] if method else []
        is_known = method is not None and len(given) == method[1] and all(isinstance(one, str) for one in given)
        return method[0](*given) if method and is_known else _UNKNOWN

    def _assumed(self, term: Term, truth: bool, state: State) -> State | None:
        if isinstance(term, Operation) and len(term.operands) == 2 and isinstance(size := term.operands[0], Read):
            filled = syntax.FILLED.get((term.operator, number(term.operands[1])))
            if size.place.is_size and filled is not None:
                return self._assumed(size, truth == filled, state)
        value = self._value(term, state)
        if value is Truth.EMPTY and not self._is_python:
            return state  # an empty array is true, but `?? []` makes a missing one look empty too
        known = _truth(value)
        if known is not None:
            return state if known == truth else None
        if isinstance(term, Read) and (place := _flag(term.place)) in self._tracked:
            return state | {place: Truth.TRUE if truth else Truth.EMPTY if term.place.is_size else Truth.FALSE}
        if isinstance(term, Operation) and term.operator in ("==", "!=") and truth == (term.operator == "=="):
            subject, other = term.operands
            if isinstance(subject, Read) and subject.place in self._tracked and isinstance(other, Constant):
                return state | {subject.place: other.value}
        return state


def _with_sources(read: set[Place], known: Places) -> set[Place]:
    """With `b.done`, where `a.done` is read after `a = b`."""
    pending = list(read)
    for place in pending:
        new = {source for store in known.stores(place) for source in copied_from(store, place)} - read
        read |= new
        pending += new
    return read


def _texts(term: Term) -> list[object]:
    """Those of a list that is written out; none unless all are constants."""
    node = term.expr.node if isinstance(term, Computed) and term.expr is not None else None
    given = [item.value for item in node.items] if isinstance(node, ir.ListOf) else []
    found: list[object] = [one.value for one in given if isinstance(one, ir.Literal)]
    return found if len(found) == len(given) else []


def _flag(place: Place) -> Place:
    """A collection and its size share one entry in a state."""
    return Place(place.root, place.path[:-1]) if place.is_size else place


def plain(value: values.Value | None) -> object:
    if isinstance(value, values.Const):
        return value.value
    if isinstance(value, values.External) and value.invocation is None and value.name.rpartition(".")[2].isupper():
        return Symbol(value.name)
    if value is None or isinstance(value, values.Items):
        return _UNKNOWN
    return Truth.TRUE if operators.truth(value) else Truth.OBJECT if operators.is_nullish(value) is False else _UNKNOWN


@dataclass(frozen=True)
class Symbol:
    """A library's constant, which equals itself."""

    name: str


def _truth(value: object) -> bool | None:
    if value is _UNKNOWN or value is Truth.OBJECT or isinstance(value, Symbol):
        return None
    return value is Truth.TRUE if isinstance(value, Truth) else bool(value) and value is not ir.UNDEFINED


def _applied(name: str, given: list[object]) -> object:
    first, last = given[0], given[-1]
    nulls = [value is None or value is ir.UNDEFINED for value in given]
    if name == "nullish":
        return _UNKNOWN if first is _UNKNOWN or first is Truth.FALSE else nulls[0]
    if name in syntax.ORDERINGS and ir.UNDEFINED in given:
        return False
    if name in syntax.ORDERINGS and math.inf in given and first != last:
        return name.startswith("<") == (last == math.inf)
    if name in ("==", "!=") and _UNKNOWN not in given:
        vague = [value for value in given if isinstance(value, Truth | Symbol)]
        if not vague or (first == last and isinstance(first, Symbol)):
            return (first == last) == (name == "==")
        differ = {_truth(first), _truth(last)} == {True, False} or (any(nulls) and Truth.FALSE not in vague)
        return name == "!=" if differ else _UNKNOWN
    if not all(type(value) in (int, float) for value in given):
        return _UNKNOWN
    try:
        return -first if name == "neg" else _OPERATORS[name](first, last)  # type: ignore[operator]
    except (KeyError, ArithmeticError):
        return _UNKNOWN
