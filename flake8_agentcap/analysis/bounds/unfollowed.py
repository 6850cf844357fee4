"""Tests of something that the cycle moves in a way that cannot be followed, so that they may well end it."""

from __future__ import annotations

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds.measures import Measures
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import cycles, roles, syntax
from flake8_agentcap.semantic.control_flow.expressions import WEAK
from flake8_agentcap.semantic.control_flow.graph import Node
from flake8_agentcap.semantic.control_flow.terms import (
    ANY,
    Computed,
    Constant,
    Operation,
    Origin,
    Read,
    parts,
    places,
)


def why_it_may_end(measures: Measures, test: Node) -> str:
    """For a test that is of no counter."""
    if _is_of_a_table(measures, test):
        return "it may end on a count that it keeps in a table"
    return "a library's method may change what it tests" if _is_of_an_object_in_use(measures, test) else ""


def is_moved_out_of_sight(measures: Measures, test: Node) -> bool:
    """By a helper that there was no room to inline, so that the graph cannot show on which laps."""
    stores = (store for place in places(test.term) if not place.is_size for store in measures.places.stores(place))
    return any(store.note == WEAK and isinstance(store.at and store.at.node, ir.Call) for store in stores)


def is_of_its_own_sums(measures: Measures, test: Node) -> bool:
    """As `turns % 10 == 0` and `node is None` are, where each lap makes the value from the last by itself.

    The model has no say in such a test, and it is no plain comparison of a counter.
    """
    known = measures.places
    if known.origins(test.term) != {Origin.OWN}:
        return False
    read, stores = places(test.term), dict[Node, None]()
    for place in read:
        new = [store for store in known.near(place) if store not in stores and not (store.place or place).is_size]
        stores |= dict.fromkeys(new)
        read += [source for store in new for source in places(store.term)]
    made = (part for node in (test, *stores) for part in parts(node.term) if isinstance(part, Computed))
    if any(part.origin is not Origin.PURE for part in made):
        return False
    comparison = measures.comparison(test)
    is_read = comparison is not None and all(isinstance(one, Read) for one in comparison.difference.unknown)
    if is_read and any(isinstance(store.term, Constant) for store in stores):
        return False  # a counter that is set back before it is tested

    def sources(store: Node) -> list[Node]:
        return [one for place in places(store.term) for one in known.near(place) if one in stores]

    rounds = (part for part in cycles.condensed(stores, sources) if len(part) > 1 or part[0] in sources(part[0]))
    return not all(map(_only_copies, rounds))


def _is_of_an_object_in_use(measures: Measures, test: Node) -> bool:
    """As `day < end` is beside `day.setDate(…)`, and `pattern.exec(text)`: a library's method may move it on."""
    known, builder = measures.places, measures.places.cycle.builder
    if builder.around is None or known.origins(test.term) - {Origin.OWN}:
        return False
    read = (part for part in measures.expanded(test.term, test) if isinstance(part, Read) and part.expr)
    names = {syntax.dotted(part.expr.node) for part in read if part.expr and not known.near(part.place)} - {""}
    for call in ir.walk(builder.around) if names else ():
        if isinstance(call, ir.Call) and (called := syntax.as_method(call)) and syntax.dotted(called[0]) in names:
            is_for_its_effect = syntax.is_discarded(call) and not name_suggests("plain_method", called[1])
            if (is_for_its_effect or called[1] == "exec") and roles.role_of(call, builder.home) in ("outside", "pure"):
                return True
    return False


def _is_of_a_table(measures: Measures, test: Node) -> bool:
    """As `turns.get(user) > 9` is, where the cycle stores there and the model does not pick the key."""
    is_an_ordering = isinstance(test.term, Operation) and test.term.operator in syntax.ORDERINGS
    is_models = measures.places.cycle.builder.tells_origins and Origin.MODEL in measures.places.origins(test.term)
    if not is_an_ordering or is_models:
        return False
    made = (part for part in measures.expanded(test.term, test) if isinstance(part, Computed))
    tables = (one.operands[0] for one in made if one.expr and syntax.spelled(one.expr.node).endswith(".get"))
    changed = {store.place for stores in measures.places.all_stores.values() for store in stores}
    return any(isinstance(one, Read) and not changed.isdisjoint((one.place, one.place.at(ANY))) for one in tables)


def _only_copies(stores: list[Node]) -> bool:
    """Whether they hand a value round as it is. `node = node.parent` goes one field further each time."""
    copies = [(one.term.place, one.place) for one in stores if isinstance(one.term, Read) and one.place is not None]
    goes_further = any(target.holds(source) and target != source for source, _ in copies for _, target in copies)
    return len(copies) == len(stores) and not goes_further
