"""The verdict on one cycle, and where it can be known, the number of iterations."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds import flaws, limits
from flake8_agentcap.analysis.bounds.counters import Counter, Quantity, Search, Way, components
from flake8_agentcap.analysis.bounds.cycle import RETURNS, CycleBuilder
from flake8_agentcap.analysis.bounds.decisions import OPTIONAL, Decider, Decisions
from flake8_agentcap.analysis.bounds.errors import TRANSPORT
from flake8_agentcap.analysis.bounds.inlining import Interest
from flake8_agentcap.analysis.bounds.limits import Limit
from flake8_agentcap.analysis.bounds.measures import Measures
from flake8_agentcap.analysis.bounds.passes import Cycle, built
from flake8_agentcap.analysis.bounds.places import Places
from flake8_agentcap.analysis.bounds.states import Explorer, TooManyStates, Vertex, reached
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import cycles, syntax
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.terms import SIZE, Origin, Place
from flake8_agentcap.verdict import Bound

WAITS, RETRIES, ENDS = "it waits for input on every lap", "it only retries", "it cannot go round for ever"
_MAX_VERTICES_TO_COUNT = 300
MAY_NOT_COUNT = "its counter may not advance, or its limit may be missing"
TOO_MUCH = "following it is past the limit of work"


class Outcome(NamedTuple):
    bound: Bound
    detail: str = ""  # what caps it, why it is unproven, or the flaw in its counter
    limits: tuple[Limit, ...] = ()  # those that work; with the bound `none`, the one that is above the ceiling
    turns: int | None = None  # the most iterations that ask the model
    endless: tuple[list[Vertex], ...] = ()  # where it can go on, for the bounds `none` and `unproven`


class Analysis:
    def __init__(
        self,
        cycle: Cycle,
        *,
        counts: bool = False,
        only: Collection[Place] | None = None,
        further_doubts: Callable[[Analysis], dict[Way, str]] | None = None,
    ) -> None:
        self.cycle, self._counts, self._further_doubts = cycle, counts, further_doubts
        self.places = Places(cycle)
        self.explorer = Explorer(self.places, counts=counts, only=only)
        self.vertices = self.explorer.explore()
        self.measures = Measures(self.places, self.vertices)
        self._settings = cycle.builder.frame.context.program.settings

    @cached_property
    def decisions(self) -> Decisions:
        return Decisions(self.measures, self.vertices)

    @cached_property
    def _repeatable(self) -> list[Vertex]:
        once = self.explorer.once_only()
        return [vertex for vertex in self.vertices if vertex.node not in once]

    def outcome(self) -> Outcome:
        if (proof := self.proof(self.is_within_ceiling)) is not None:
            return proof
        if (proof := self.proof(lambda counter, test: True)) is not None:
            return self._refuted(self.is_within_ceiling, proof)
        return self._refuted(lambda counter, test: True, None)

    def proof(self, usable: Callable[[Counter, Node], bool]) -> Outcome | None:
        """By counters alone; or else with the waits, or else with the failures in transport, left out."""
        cut = frozenset(self._of_other_messages())
        kept = self._repeatable
        for reason, is_dropped in ((ENDS, lambda node: False), (WAITS, self._is_a_wait), (RETRIES, self._only_retries)):
            kept = [vertex for vertex in kept if not is_dropped(vertex.node)]
            search = Search(self.measures, usable=partial(self._is_believed, usable), stops_at_first=True)
            if not search.endless(kept, cut):
                found = tuple(self._sufficient(search, kept, cut)) if reason != WAITS else ()
                if reason == ENDS and not found and self._never_comes_round():
                    return Outcome(Bound.UNPROVEN, "it ends only if its inner loop does")
                return Outcome(Bound.CAPPED, found[0].label if found else reason, found)
        return None

    def _never_comes_round(self) -> bool:
        """Whether a limit that an inner loop never reaches is all that keeps it from a second iteration."""
        parts = cycles.condensed(self.vertices, lambda vertex: (target for _, target in vertex.next))
        for part in ([vertex.node for vertex in part] for part in parts if len(part) > 1):
            sums = (found.difference for node in part if (found := self.measures.comparison(node)))
            if any(node.kind is Kind.ASK for node in part) and any(math.isinf(one.constant) for one in sums):
                return True
        return False

    def _sufficient(self, search: Search, kept: list[Vertex], cut: frozenset[Way]) -> Iterator[Limit]:
        """Each limit that ends the cycle by itself; or if none does, those that do so together."""
        quantities = {one.quantity: one for part in components(kept, cut) for one in search.counters_of(part)}

        def is_enough(quantity: Quantity) -> bool:
            def usable(one: Counter, test: Node) -> bool:
                return one.quantity == quantity and search.usable(one, test)

            return not Search(self.measures, usable=usable, stops_at_first=True).endless(kept, cut)

        alone = [counter for quantity, counter in quantities.items() if is_enough(quantity)]
        together = list({counter.quantity: counter for counter in reversed(search.used)}.values())[::-1]
        found = (
            limits.limit_of(counter, counter.tests[0], self.measures, is_alone=bool(alone))
            for counter in alone or together
        )
        yield from sorted(found, key=lambda limit: (limit.unit != "turns", limit.amount or math.inf))

    def is_within_ceiling(self, counter: Counter, test: Node) -> bool:
        limit = limits.limit_of(counter, test, self.measures)
        amount = limit.amount if limit.amount is not None else limit.written
        scale = self.cycle.builder.iterations_per_turn if limit.unit == "turns" else 1
        return amount is None or limit.unit is None or self._settings.allows(amount / scale, limit.unit)

    def _is_believed(self, usable: Callable[[Counter, Node], bool], counter: Counter, test: Node) -> bool:
        """Where the numbers are followed, they show whether a test for equality is ever met."""
        comparison = self.measures.comparison(test)
        if self.measures.is_not_a_number(counter.place):
            return False
        if not (is_usable := usable(counter, test)) or comparison is None or not comparison.is_equality:
            return is_usable
        amount = limits.limit_of(counter, test, self.measures).amount
        is_followed = self._counts and not counter.place.is_size
        return amount is None or not (is_followed or amount <= 1)  # `turn == 1` only picks out the first

    def _is_a_wait(self, node: Node) -> bool:
        return node.kind is Kind.WAIT and not self._feeders(node)

    def _is_retry(self, node: Node) -> bool:
        return node.kind is Kind.MARK and node.note == TRANSPORT and not self.cycle.builder.errors_are_real

    def _only_retries(self, node: Node) -> bool:
        """The model may cause a timeout itself, in a command or a file that it chooses."""
        return self._is_retry(node) and Origin.MODEL not in self.places.origins(node.term)

    def _feeders(self, wait: Node) -> list[Node]:
        """The stores by which the cycle fills the queue that it waits on."""
        stores = self.places.stores(wait.place.at(SIZE)) if wait.place is not None else []
        return [store for store in stores if store.place is not None and store.place.is_size]

    def _of_other_messages(self) -> Iterator[Way]:
        """A stream's consumer that counts one kind of message counts every turn."""
        doubts = self.decisions.doubtful if self.cycle.builder.iterations_per_turn > 1 else {}
        return (
            way
            for way in doubts
            if self.decisions.decider(way[0].node) is Decider.SETTING
            and Origin.MODEL in self.places.origins(way[0].node.term)
            and _side_of_a_rare_message(way[0].node) != 1 - way[1]
        )

    def _refuted(self, usable: Callable[[Counter, Node], bool], huge: Outcome | None) -> Outcome:
        """`none` only if the model can keep it going whatever the source does not show."""
        kept = [one for one in self._repeatable if not self._is_a_wait(one.node) and not self._is_retry(one.node)]
        possible = Search(self.measures, usable=partial(self._is_believed, usable)).endless(kept)
        doubts = self.decisions.doubtful | flaws.refills_in_doubt(self.vertices, self.places)
        doubts |= self._further_doubts(self) if self._further_doubts else {}
        sure = [vertex for vertex in kept if vertex.node.kind is not Kind.DOUBT or self._is_fed(vertex.node)]
        search = Search(self.measures, True, partial(self._is_believed, usable))
        endless = [part for part in search.endless(sure, frozenset(doubts)) if self._feeds_itself(part)]
        if search.gave_up and endless:
            return Outcome(Bound.UNPROVEN, TOO_MUCH, endless=tuple(possible))
        if endless and huge is not None:
            return Outcome(Bound.NONE, "", huge.limits[:1], endless=tuple(endless))
        if endless:
            return Outcome(Bound.NONE, flaws.flaw(endless, self.measures, self.decisions), endless=tuple(endless))
        members = {vertex for part in possible for vertex in part}
        reasons = [why for (vertex, _), why in doubts.items() if vertex in members]
        notes = [vertex.node for vertex in self.vertices if vertex in members and vertex.node.kind is Kind.DOUBT]
        reasons = [*(node.note for node in notes if node.at), *reasons, *(node.note for node in notes)]
        if not possible and any(self._is_retry(one) and not self._only_retries(one) for one in self.places.nodes):
            reasons = ["it retries after an error that the model's answer may cause"]
        is_hopeful = bool(search.used) or not reasons
        why = MAY_NOT_COUNT if is_hopeful else reasons[0]
        return Outcome(Bound.UNPROVEN, why, endless=tuple(possible))

    def may_be_counted(self) -> bool:
        """Whether it would end if each optional counter were on, whatever else the outside may do."""
        doubts = self.decisions.doubtful
        cut = frozenset(way for way in doubts if self.decisions.decider(way[0].node) is not Decider.OUTSIDE)
        search = Search(self.measures, is_hopeful=True, usable=self.is_within_ceiling)
        return not search.endless([v for v in self.vertices if v.node.kind is not Kind.DOUBT], cut) and bool(
            search.used or cut
        )

    def _is_fed(self, node: Node) -> bool:
        return node.place is not None and bool(self._feeders(node))

    def _feeds_itself(self, part: list[Vertex]) -> bool:
        """Each queue that it waits on must get something made from the model's answer."""
        nodes = {vertex.node for vertex in part}
        waits = (node for node in nodes if node.kind in (Kind.WAIT, Kind.DOUBT))
        return all(flaws.is_refilled_by_model(self._feeders(wait), nodes, self.places) for wait in waits)

    def may_be_decided_by_numbers(self, outcome: Outcome) -> bool:
        """Following them costs a copy of the graph for each, which is in vain where the doubt lies elsewhere."""
        is_in_reach = len(self.vertices) <= 10 * _MAX_VERTICES_TO_COUNT
        return is_in_reach and (outcome.bound is not Bound.UNPROVEN or outcome.detail == MAY_NOT_COUNT)

    def branches_out(self) -> bool:
        """Whether it can ask again after a recursive call has returned. Then no one way shows all its iterations."""
        returned = [vertex for vertex in self.vertices if vertex.node.note == RETURNS]
        later = (vertex.node for vertex in reached(returned) if vertex.node.note != RETURNS)
        return any(node.kind in (Kind.ASK, Kind.HEAD) for node in later)

    def longest_way(self) -> int | None:
        """Through the states, in iterations that ask. None if some such iteration can come again."""
        longest: dict[Vertex, int] = {}
        for part in cycles.condensed(self.vertices, lambda vertex: (target for _, target in vertex.next)):
            asks = any(vertex.node.kind is Kind.ASK and not vertex.has_asked for vertex in part)
            if asks and len(part) > 1:
                return None
            onward = (longest.get(target, 0) for vertex in part for _, target in vertex.next)
            longest.update(dict.fromkeys(part, asks + max(onward, default=0)))
        return longest[self.vertices[0]]


def _side_of_a_rare_message(test: Node) -> int | None:
    """For a test that picks out a kind which comes once in a run, such as its result."""
    kind = ir.walk(test.at.node)[-1] if test.at else None
    if kind is None or isinstance(kind.parent and kind.parent.parent, ir.ListOf):
        return None
    if not name_suggests("rare_message", syntax.word(kind)):
        return None
    return int(getattr(test.term, "operator", "") in ("!=", "not in"))


def judge(
    make: Callable[[Interest | None], CycleBuilder], interest: Interest, *, is_exact: bool = False
) -> tuple[Outcome, Analysis]:
    """Most cycles count in a variable of their own, so helpers are looked into only where that is not enough."""
    analysis = Analysis(built(make, None))
    outcome = analysis.proof(analysis.is_within_ceiling)
    if outcome is None or not outcome.limits or (is_exact and outcome.limits[0].amount is None):
        analysis = Analysis(built(make, interest))
        outcome = analysis.outcome()
    outcome, analysis = _checked_by_numbers(outcome, analysis, is_exact=is_exact)
    if outcome.bound is not Bound.CAPPED:
        return outcome, analysis
    if analysis.branches_out():
        return outcome._replace(turns=None), analysis
    if outcome.turns is None:
        found = (limits.most_turns(limit.counter, analysis.measures, analysis.vertices) for limit in outcome.limits)
        outcome = outcome._replace(turns=min(filter(None, found), default=None))
    return outcome, analysis


def _checked_by_numbers(outcome: Outcome, analysis: Analysis, *, is_exact: bool) -> tuple[Outcome, Analysis]:
    is_plain = outcome.bound is Bound.CAPPED and all(limit.is_plain for limit in outcome.limits)
    is_exact &= not outcome.limits or any(limit.amount is not None for limit in outcome.limits)
    is_large = len(analysis.vertices) > _MAX_VERTICES_TO_COUNT
    is_huge = outcome.bound is Bound.NONE and bool(outcome.limits)
    if (is_plain and not is_exact) or is_huge or not (analysis.explorer.has_numbers or is_exact):
        return outcome, analysis
    if is_large and not analysis.may_be_decided_by_numbers(outcome):
        return outcome, analysis
    try:
        counted = Analysis(analysis.cycle, counts=True, only=analysis.places.deciding_exits() if is_large else None)
    except TooManyStates:
        return outcome, analysis
    only_a_proof_counts = is_large and (is_plain or outcome.bound is not Bound.CAPPED)
    exact = counted.proof(counted.is_within_ceiling) if only_a_proof_counts else counted.outcome()
    if exact is None:
        return outcome, analysis
    if exact.bound is Bound.CAPPED:
        named = outcome if outcome.bound is Bound.CAPPED else exact
        return named._replace(turns=counted.longest_way()), analysis
    # With its count at the limit, an optional guard looks like a setting that only stops the cycle.
    is_optional = outcome.bound is Bound.UNPROVEN and OPTIONAL in analysis.decisions.doubtful.values()
    return (outcome, analysis) if exact.bound is outcome.bound or is_optional else (exact, counted)
