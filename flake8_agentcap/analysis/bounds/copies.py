"""Which store a place has its value from, and whether a copy is still as good as its source."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cache, cached_property

from flake8_agentcap.analysis.bounds.errors import TRANSPORT
from flake8_agentcap.analysis.bounds.places import Places
from flake8_agentcap.analysis.bounds.states import Vertex
from flake8_agentcap.semantic import cycles
from flake8_agentcap.semantic.control_flow.graph import Kind, Node, reachable
from flake8_agentcap.semantic.control_flow.terms import (
    Place,
    Read,
    Term,
    Variable,
    parts,
)

CLOCK = Place(Variable("the time", None))


class Copies:
    def __init__(self, places: Places, vertices: list[Vertex]) -> None:
        self.places, self._vertices = places, vertices
        self.reaching, self._round_without = cache(self._reaching_stores), cache(self._laps_without)

    def source(self, place: Place, at: Node) -> Place:
        """The place of which this is only a copy."""
        stores, from_entry = self.reaching(place, at)
        if len(stores) != 1 or from_entry or not isinstance(term := stores[0].term, Read) or stores[0].place is None:
            return place
        return (
            self.source(term.place.at(*place.path[len(stores[0].place.path) :]), stores[0])
            if place.root.name or place.root.home
            else place
        )

    def expanded(self, term: Term, at: Node, depth: int = 0) -> Iterator[Term]:
        """Its parts, and those of what its variables were last given."""
        for part in parts(term):
            yield part
            stores = self.reaching(part.place, at)[0] if isinstance(part, Read) and depth < 4 else ()
            # A helper's result stands for its fields too.
            if (
                len(stores) == 1
                and isinstance(part, Read)
                and (stores[0].place == part.place or not part.place.root.name)
            ):
                yield from self.expanded(stores[0].term, stores[0], depth + 1)

    def changes_between(self, place: Place, first: Node, last: Node) -> bool:
        """Then to store a copy back, as `turns = saved` does, undoes that change."""
        between = [*self._predecessors[last]]
        seen = {first, last}
        for node in (node for node in between if node not in seen):
            seen.add(node)
            between += self._predecessors[node]
        return any(store in seen for store in self.places.stores(place) if store is not last)

    def may_be_stale(self, copy: Node, at: Node, sources: Collection[Place]) -> bool:
        """Whether the node can read the same copy in lap after lap, while what that was made from moves on."""
        moves = {store for place in sources for store in self.places.stores(place)}
        laps = self._round_without(copy) if sources else ()
        return any(at in lap and (CLOCK in sources or not moves.isdisjoint(lap)) for lap in laps)

    def _laps_without(self, copy: Node) -> list[set[Node]]:
        def onward(vertex: Vertex) -> list[Vertex]:
            is_cut = vertex.node is copy or vertex.node.kind is Kind.WAIT or vertex.node.note == TRANSPORT
            return [] if is_cut else [target for _, target in vertex.next]

        rounds = ({vertex.node for vertex in part} for part in cycles.condensed(self._vertices, onward) if part[1:])
        return [lap for lap in rounds if any(node.kind is Kind.HEAD for node in lap)]

    @cached_property
    def in_laps(self) -> set[Node]:
        return set(reachable(node for node in self.places.nodes if node.kind is Kind.HEAD))

    @cached_property
    def _predecessors(self) -> dict[Node, list[Node]]:
        found: dict[Node, list[Node]] = {node: [] for node in self.places.nodes}
        for node in self.places.nodes:
            for successor in node.next:
                found[successor].append(node)
        return found

    def _reaching_stores(self, place: Place, at: Node) -> tuple[tuple[Node, ...], bool]:
        """The stores whose value the place may hold at the node, and whether it may still hold its first."""
        writers, entry = set(self.places.stores(place)), self.places.cycle.entry
        if not writers:
            return (), True
        stores, from_entry, predecessors = [], at is entry, self._predecessors
        pending = list(predecessors[at])
        seen = set(pending)
        for node in pending:
            if node in writers:
                stores.append(node)
                continue
            from_entry |= node is entry
            for other in predecessors[node]:
                if other not in seen:
                    seen.add(other)
                    pending.append(other)
        return tuple(stores), from_entry
