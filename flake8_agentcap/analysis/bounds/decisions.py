"""Whose decision each test is, and so which ways the model cannot count on to keep a cycle going."""

from __future__ import annotations

from enum import Enum, auto
from functools import cache, cached_property, reduce
from operator import or_

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds import totals, unfollowed
from flake8_agentcap.analysis.bounds.copies import CLOCK
from flake8_agentcap.analysis.bounds.counters import Way, compared_in, side_with_room
from flake8_agentcap.analysis.bounds.cycle import GUESS
from flake8_agentcap.analysis.bounds.errors import FAILS, is_of_a_failure
from flake8_agentcap.analysis.bounds.measures import Measures
from flake8_agentcap.analysis.bounds.states import Vertex, reached
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import dataflow, syntax
from flake8_agentcap.semantic.control_flow.graph import Kind, Node, reachable
from flake8_agentcap.semantic.control_flow.loops import FIRST_ELEMENT
from flake8_agentcap.semantic.control_flow.terms import (
    ANY,
    Computed,
    Constant,
    Operation,
    Origin,
    Place,
    Read,
    number,
    parts,
    places,
)
from flake8_agentcap.semantic.inference import operators, values

# What lies ahead of a vertex for certain, before the model is next asked. Each counter has two more bits.
ENDS, FAILS_HERE, IDLES, WAITS = 1, 2, 4, 8
OPTIONAL = "its guard is optional"
_STOPS = ENDS | FAILS_HERE | IDLES


class Decider(Enum):
    MODEL = auto()  # or the cycle's own counting
    SETTING = auto()  # it is the same in every iteration, or is the shape of any answer: it can only switch a guard on
    OWN = auto()  # what the cycle's own work leaves behind, unless that decides whether there is work at all
    OUTSIDE = auto()


class Decisions:
    def __init__(self, measures: Measures, vertices: list[Vertex]) -> None:
        self._measures, self._known, self._vertices = measures, measures.places, vertices
        self._counted = compared_in(measures, dict.fromkeys(self._known.nodes))
        self._bits: dict[Node, int] = {}
        self._past_limit: dict[Node, int] = {}  # the side of each counter's test
        for position, (quantity, tests) in enumerate(self._counted.items()):
            stores = [store for place, _ in quantity for store in self._known.stores(place)]
            advances = [s for s in stores if any((step := measures.step(s, p)) and step.sign for p, _ in quantity)]
            if advances or CLOCK in dict(quantity):
                bit = 16 << 2 * position if self._is_carried(tests, set(stores) - set(advances)) else 0
                steps = ((measures.step(store, place), factor) for store in advances for place, factor in quantity)
                sign = next((1 if step.sign * factor > 0 else -1 for step, factor in steps if step and step.sign), 1)
                for node in tests:
                    self._bits[node] = self._bits.get(node, 0) | bit
                    if not any(place.is_size for place, _ in quantity):
                        self._past_limit[node] = 1 - side_with_room(measures.comparison(node), sign)
                for node in advances:
                    self._bits[node] = self._bits.get(node, 0) | bit << 1
        self.decider, self._readers_past = cache(self._decider), cache(self._readers_past_limit)
        self._inner = self._inner_back_edges()
        self.ahead = self._solved()
        if self._drop_tests_that_end_nothing():
            self.ahead = self._solved()

    def _solved(self) -> dict[Vertex, int]:
        return dataflow.solve(reversed(self._vertices), lambda v: (t for _, t in v.next), self._ahead, IDLES)

    def _drop_tests_that_end_nothing(self) -> bool:
        """Such a test only brings on a reminder or a summary. It does not matter what skips it, or its own count."""
        tests = [vertex for vertex in self._vertices if vertex.node.kind is Kind.TEST and self._bits.get(vertex.node)]
        undecided, ending, kept = {vertex.node for vertex in tests if len(vertex.next) == 2}, set(), 0
        for vertex in tests:
            sides = {self.ahead[target] & (_STOPS | WAITS) for _, target in vertex.next}
            if (
                vertex.node not in undecided
                or len(sides) > 1
                or (vertex.node in self._past_limit and _turns_aside(vertex.node))
            ):
                ending.add(vertex.node)
                kept |= self._bits[vertex.node]
        for node, bits in self._bits.items():
            self._bits[node] = bits & kept << 1 if node.kind is not Kind.TEST else bits if node in ending else 0
        return any(vertex.node not in ending for vertex in tests)

    def is_of_a_counter(self, test: Node) -> bool:
        return bool(self._bits.get(test))

    def _is_carried(self, tests: list[Node], resets: set[Node]) -> bool:
        """Whether a count lasts from one iteration to the next, as an inner loop's does not."""
        heads = (node for node in self._known.nodes if node.kind is Kind.HEAD)
        return not set(tests).isdisjoint(reachable(heads, lambda node: node not in resets or node.note == GUESS))

    def _decider(self, test: Node) -> Decider:
        if test.kind is not Kind.TEST or test.note == FAILS:
            return Decider.MODEL
        origins = self._known.origins(test.term)
        reads = places(test.term)
        if test in self._bits or self._names_a_limit_error(test) or is_of_a_failure(test.term):
            return Decider.MODEL
        if any(self._known.set_elsewhere(place) for place in reads) and not self._is_only_reset(test):
            return Decider.SETTING if self._is_a_precondition(test) or self._is_of_a_limit(test) else Decider.OUTSIDE
        if Origin.MODEL in origins:
            return Decider.SETTING if test.note == FIRST_ELEMENT or _is_of_shape(test) else Decider.MODEL
        if origins & {Origin.OUTSIDE, Origin.PERSON}:
            return Decider.SETTING if self._is_of_a_limit(test) else Decider.OUTSIDE
        return Decider.OWN if origins else Decider.SETTING

    def _is_a_precondition(self, test: Node) -> bool:
        """An error for an object that is missing is no request to stop."""
        stored = self._known.set_elsewhere(test.term.place) if isinstance(test.term, Read) else []
        is_an_object = bool(stored) and all(getattr(value, "value", None) is None for value in stored)
        negated = test.at.node.parent if test.at else None
        around = syntax.ancestors(negated) if negated and getattr(negated, "operator", "") == "not" else ()
        branch = next((one for one in around if getattr(one, "operator", "") != "or"), None)
        return is_an_object and isinstance(branch, ir.If) and syntax.ends_by_raising(branch.body)

    def _is_of_a_limit(self, test: Node) -> bool:
        """What a count is compared with is a setting, wherever it comes from: here the count stands still."""
        term = test.term
        if not isinstance(term, Operation) or term.operator not in syntax.ORDERINGS:
            return False
        reads = [side.place for side in term.operands if isinstance(side, Read)]
        fields = [place for place in reads if place.root.home is None and not self._known.stores(place)]
        if fields and any(self._known.stores(Place(place.root)) for place in reads):
            return True  # settings that are made anew
        stored = [[store.term for store in self._known.stores(place)] for place in reads]
        if len(stored) == 2 and not all(stored) and any(terms and all(map(number, terms)) for terms in stored):
            return True  # a count that is set where it should be raised
        return bool(self._measures.stuck_counter(test) and self._measures.is_steady(term))

    def _is_only_reset(self, test: Node) -> bool:
        """Code outside that resets a number can only lengthen the run."""
        comparison = self._measures.comparison(test)
        stored = [value for place in places(test.term) for value in self._known.set_elsewhere(place)]
        return comparison is not None and all(values.number(value) == 0 for value in stored)

    def _names_a_limit_error(self, test: Node) -> bool:
        words = map(syntax.word, ir.walk(test.at.node)) if test.at is not None else ()
        is_of_an_error = any(
            isinstance(s.at and s.at.node, ir.Handler) for p in places(test.term) for s in self._known.stores(p)
        )
        return is_of_an_error and any(name_suggests("limit_error", word.replace(" ", "")) for word in words)

    def _inner_back_edges(self) -> set[tuple[Node, int]]:
        """Those of loops within an iteration, which end by themselves."""
        found: set[tuple[Node, int]] = set()
        done: set[Node] = set()
        for root in (node for node in self._known.nodes if node not in done):
            stack, path = [(root, enumerate(root.next))], {root}
            while stack:
                node, ahead = stack[-1]
                for index, target in ((index, target) for index, target in ahead if target.kind is not Kind.HEAD):
                    if target in path:
                        found.add((node, index))
                    elif target not in done:
                        path.add(target)
                        stack.append((target, enumerate(target.next)))
                        break
                else:
                    done.add(node)
                    path.discard(stack.pop()[0])
        return found

    def _ahead(self, vertex: Vertex, facts: dict[Vertex, int]) -> int:
        node = vertex.node
        if node.kind in (Kind.ASK, Kind.EXIT, Kind.ERROR) or not vertex.next:
            return 0 if node.kind is Kind.ASK else FAILS_HERE if node.kind is Kind.ERROR else ENDS
        own = self._bits.get(node, 0) | (
            WAITS if node.kind is Kind.WAIT or (node.kind is Kind.DOUBT and node.at) else 0
        )
        ways = [(index, facts[target]) for index, target in vertex.next if (node, index) not in self._inner]
        if len(ways) < 2:
            return own | (ways[0][1] if ways else 0)
        decider = self.decider(node)
        if decider is Decider.OUTSIDE:
            return (
                own
                | self._forced(vertex, ways[0], ways[1][1])
                | self._forced(vertex, ways[1], ways[0][1])
                | (ways[0][1] & ways[1][1])
            )
        if node.note == FIRST_ELEMENT and not ways[0][1]:
            return own  # It asks for each element. A lap with none asks nothing, so its guards are of no account.
        staying = [ahead for _, ahead in ways if not ahead & _STOPS]
        shared, any_of = -1, 0
        for ahead in staying or [ahead for _, ahead in ways]:
            shared, any_of = shared & ahead, any_of | ahead
        ahead = any_of if decider is Decider.SETTING or not staying else shared
        if (side := self._side_of_a_tool_call(node)) is not None:
            ahead &= ~WAITS | dict(ways)[side]
        return own | ahead

    def _side_of_a_tool_call(self, test: Node) -> int | None:
        """For a test of an answer's shape. The model can always call a tool, whatever else it has to send."""
        term = test.term
        if self.decider(test) is not Decider.SETTING or Origin.MODEL not in self._known.origins(term):
            return None
        if not isinstance(term, Operation) or term.operator not in ("==", "!="):
            return 0 if test.note == FIRST_ELEMENT else None
        kind = term.operands[1].value if isinstance(term.operands[1], Constant) else None
        if not isinstance(kind, str) or not name_suggests("part_of_an_answer", kind):
            return None
        return int(name_suggests("tool_loop", kind) != (term.operator == "=="))

    def _forced(self, vertex: Vertex, way: tuple[int, int], other: int) -> int:
        """What the outside can bring about by choosing that way."""
        if not self._can_be_chosen(vertex.node, way[0]):
            return 0
        # A helper's error on what it is given is no request to stop.
        is_helpers = (
            vertex.node.at is not None and vertex.node.at.frame.scope is not self._known.cycle.builder.frame.scope
        )
        # To take what is in a queue, if anything, is not to wait for it.
        is_a_poll = vertex.node.at is not None and syntax.spelled(vertex.node.at.node).endswith(".empty")
        return way[1] & ~(FAILS_HERE * is_helpers | WAITS * is_a_poll)

    def _can_be_chosen(self, test: Node, index: int) -> bool:
        """A flag that other code only ever sets one way can only be made to take one side."""
        term = test.term
        stored = self._known.set_elsewhere(term.place) if isinstance(term, Read) else []
        if stored and Origin.OUTSIDE not in self._known.origins(term):
            return any(operators.truth(value) in (None, not index) for value in stored)
        if (
            isinstance(term, Operation)
            and term.operator in ("==", "!=")
            and isinstance(subject := term.operands[0], Read)
        ):
            wanted = self._known.value(term.operands[1]) if isinstance(term.operands[1], Read) else None
            wanted = values.Const(term.operands[1].value) if isinstance(term.operands[1], Constant) else wanted  # type: ignore[arg-type]
            stored = self._known.set_elsewhere(subject.place)
            if stored and isinstance(wanted, values.Const) and all(isinstance(value, values.Const) for value in stored):
                equal = {value.value == wanted.value for value in stored if isinstance(value, values.Const)}
                return ((term.operator == "==") != bool(index)) in equal
        return True

    @cached_property
    def doubtful(self) -> dict[Way, str]:
        """The ways that the model cannot be sure of, each with the reason."""
        found: dict[Way, str] = {}
        for vertex in (vertex for vertex in self._vertices if vertex.node.kind is Kind.TEST and len(vertex.next) == 2):
            for (index, own), (other_index, other) in (vertex.next, vertex.next[::-1]):
                if why := self._doubt(vertex, index, self.ahead[own], (other_index, self.ahead[other])):
                    found[vertex, index] = why
        return found

    def _doubt(self, vertex: Vertex, index: int, own: int, other: tuple[int, int]) -> str:
        test = vertex.node
        decider, guards = self.decider(test), other[1] & ~own & ~_STOPS
        if guards and decider is Decider.SETTING:
            guards &= ~self._counted_on_both_sides(test, index)
        if self._side_of_a_tool_call(test) == index:
            if test.note == FIRST_ELEMENT:
                return ""  # The model can always see to it that a list of its own has an element.
            guards &= ~WAITS
        if test.note == FAILS:
            is_models = Origin.MODEL in self._known.origins(test.term)
            return "" if index or is_models else "an error may take it round without its count"
        if decider is Decider.OUTSIDE:
            forced = self._forced(vertex, other, own) & ~own
            if self._needs_a_new_signal(test, index):
                return "it goes round only when other code sets a flag"
            return "what may end it is decided outside the loop" if forced else ""
        if decider is Decider.OWN and other[1] & ~own & IDLES:
            return "it may be waiting for work"
        is_given = decider is Decider.SETTING or (test.note == FIRST_ELEMENT and index == 1)  # or is never empty
        if is_given and not other[1] & _STOPS and (guards or self._skips_a_count(test, index)):
            return OPTIONAL
        if other[1] & (ENDS | FAILS_HERE) and totals.stays_below(
            self._measures, test, index, is_counted=test in self._bits
        ):
            return "it may end on a total that is kept elsewhere"
        if other[1] & ~own & (ENDS | FAILS_HERE) and unfollowed.is_moved_out_of_sight(self._measures, test):
            return "a helper that could not be followed keeps its count"
        if test in self._bits:
            return "what it gives at its limit may end it" if self._signals_its_limit(vertex, index) else ""
        if other[1] & ~own & (ENDS | FAILS_HERE | WAITS) and unfollowed.is_of_its_own_sums(self._measures, test):
            return "it tests its count in a way that cannot be followed"
        return unfollowed.why_it_may_end(self._measures, test) if other[1] & ~own & (ENDS | FAILS_HERE) else ""

    def _counted_on_both_sides(self, test: Node, index: int) -> int:
        """Where one side first asks the model, `ahead` does not show what it comes to once the two have met."""

        def lap(side: int) -> list[Node]:
            return reachable([test.next[side]], lambda node: node.kind is not Kind.HEAD and node is not test)

        own, other = set(lap(index)), lap(1 - index)
        if all(node.kind is not Kind.ASK for node in own.difference(other)):
            return 0
        return ~reduce(or_, (self._bits.get(node, 0) for node in other if node not in own), WAITS)

    def _signals_its_limit(self, vertex: Vertex, index: int) -> bool:
        """Whether the side past the limit leaves a value that a way out tests, with an outcome that is not known."""
        if self._past_limit.get(vertex.node) != index or not (readers := self._readers_past(vertex.node)):
            return False
        lap = reached([dict(vertex.next)[index]], lambda node, _: node.kind in (Kind.HEAD, Kind.ASK))
        return any(len({self.ahead[target] & ENDS for _, target in one.next}) > 1 for one in lap if one.node in readers)

    def _readers_past_limit(self, test: Node) -> set[Node]:
        """The later tests of what is stored only when a counter is past its limit."""
        if not self._bits[test] or Origin.MODEL in self._known.origins(test.term):
            return set()
        past, room = (test.next[side] for side in (self._past_limit[test], 1 - self._past_limit[test]))
        lap = reachable([past], lambda node: node.kind not in (Kind.HEAD, Kind.ASK))
        shared = set(reachable([room], lambda node: node.kind is not Kind.HEAD))
        left = [node.place for node in lap if node.kind is Kind.STORE and node.place and node not in shared]
        later = (node for node in lap if left and node.kind is Kind.TEST)
        read = ((node, part) for node in later for part in self._measures.expanded(node.term, node))
        return {node for node, part in read if isinstance(part, Read) and any(map(part.place.overlaps, left))}

    def _needs_a_new_signal(self, test: Node, index: int) -> bool:
        """Whether taking that side clears the flag that allows it, which the cycle itself never sets again."""
        stores = self._known.stores(test.term.place) if isinstance(test.term, Read) else []
        if not stores or any(store.term != Constant(bool(index)) for store in stores):
            return False
        return test not in reachable([test.next[index]], lambda node: node not in stores)

    def _skips_a_count(self, test: Node, index: int) -> bool:
        """Whether that side ends the iteration at once, and the other asks the model and then counts."""
        own = reachable([test.next[index]], lambda node: node.kind not in (Kind.HEAD, Kind.ASK))
        if any(node.kind is Kind.ASK or (node.kind is Kind.STORE and self._bits.get(node)) for node in own):
            return False
        other = reachable([test.next[1 - index]], lambda node: node.kind is not Kind.HEAD)
        return any(node.kind is Kind.STORE and self._bits.get(node) for node in other)

    def is_led_by_the_model(self) -> bool:
        """Whether its answer decides when the cycle ends, or when it turns to a person."""
        for vertex in self._vertices:
            node, ahead = vertex.node, [self.ahead[target] & (ENDS | WAITS | FAILS_HERE) for _, target in vertex.next]
            is_choice = node.kind is Kind.CHOICE or (node.kind is Kind.TEST and node not in self._bits)
            is_models = is_choice and (node.kind is Kind.CHOICE or self.decider(node) is not Decider.OUTSIDE)
            is_fixed = node.kind is Kind.TEST and not self._known.origins(node.term)
            if is_models and not is_fixed and len({bits & ~FAILS_HERE for bits in ahead}) > 1:
                return True
            if is_choice and not is_fixed and self.decider(node) is Decider.MODEL and _ends_after_asking(vertex):
                return True
        return any(map(self._is_fed_with_answers, self._known.ways_out))

    def _is_fed_with_answers(self, test: Node) -> bool:
        """As `while pending` is, where the lap adds the model's next reply to that list."""
        sized = [place for place in places(test.term) if place.is_size or isinstance(test.term, Read)]
        elements = {Place(place.root, place.path[: -1 if place.is_size else None]).at(ANY) for place in sized}
        added = (store.term for place in elements for store in self._known.near(place) if store.place == place)
        return any(isinstance(part, Computed) and part.origin is Origin.MODEL for term in added for part in parts(term))


def _ends_after_asking(test: Vertex) -> bool:
    """Whether one side returns after a last request, such as for a summary, and the other goes round."""
    sides = [reached([target], lambda node, _: node.kind is Kind.HEAD) for _, target in test.next]
    kinds = [{vertex.node.kind for vertex in side} for side in sides]
    is_last = any(Kind.HEAD not in side and {Kind.ASK, Kind.EXIT} <= side for side in kinds)
    return is_last and any(Kind.HEAD in side for side in kinds)


def _turns_aside(test: Node) -> bool:
    """Whether its branch raises or returns, which may end the cycle by a way that the graph does not show."""
    branch = next((one for one in syntax.ancestors(test.at.node) if isinstance(one, ir.If)), None) if test.at else None
    return branch is None or any(isinstance(node, ir.Raise | ir.Return) for node in ir.walk(branch))


def _is_of_shape(test: Node) -> bool:
    """A test of which kind a part of the answer is, or of whether the answer says what it used."""
    term, at = test.term, test.at.node if test.at is not None else None
    paths = [place.path for place in places(term)]
    words = list(map(syntax.word, ir.walk(at))) if at is not None else []
    if any(name_suggests("usage", word) for word in words) and not (
        isinstance(term, Operation) and term.operator in syntax.ORDERINGS
    ):
        return True
    is_of_kind = (
        any(path[-1:] in (("type",), ("role",)) for path in paths)
        or not {"isinstance", "type"}.isdisjoint(words[:3])
        or getattr(at, "operator", "") == "instanceof"
    )
    loops = (
        [outer for outer in syntax.ancestors(at) if isinstance(outer, ir.Loop) and outer.target is not None]
        if at
        else []
    )
    elements = {syntax.dotted(target) for loop in loops for target in syntax.targets(loop.target)}
    return is_of_kind and at is not None and syntax.mentions(at, elements)
