"""Changes to a place that the graph shows only as a change to something else, or not at all. They defeat a proof."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds.implied_calls import has_odd_setter
from flake8_agentcap.semantic import call_graph, roles, summaries, syntax
from flake8_agentcap.semantic.computed_calls import computed_callers
from flake8_agentcap.semantic.control_flow.graph import Node
from flake8_agentcap.semantic.control_flow.terms import ANY, SIZE, Constant, Operation, Place, Read
from flake8_agentcap.semantic.inference import values

if TYPE_CHECKING:
    from flake8_agentcap.analysis.bounds.places import Places

_CHANGE_ENTRIES = frozenset({"update", "assign", "setattr", "clear", "pop", "popitem"})


def may_change(known: Places, place: Place) -> bool:
    """For a count, or for a limit that the graph shows no store to."""
    ways = _by_another_name, _among_all_entries, _by_a_callback, _by_a_reader, _by_a_setter, _is_a_text
    return any(way(known, place) for way in ways)


def _by_a_setter(known: Places, place: Place) -> bool:
    is_a_field = bool(place.root.name and place.path and known.stores(place)) and place.path[-1] not in (ANY, SIZE)
    return is_a_field and has_odd_setter(known.cycle.builder.program, place.name)


def _is_a_text(known: Places, place: Place) -> bool:
    """In JavaScript, `+= 1` makes a text longer."""
    builder = known.cycle.builder
    if builder.home.scope.module.language == "python" or not known.stores(place):
        return False
    return values.text(builder.initial(place)) is not None


def _by_another_name(known: Places, place: Place) -> bool:
    """A field of that name is set on an object that the graph cannot tell from this one."""
    if not place.path or place.is_size:
        return False
    holder, is_a_limit = Place(place.root, place.path[:-1]), not known.stores(place)
    for root, stores in known.all_stores.items():
        on_field = (one for one in stores if root != place.root and one.place == Place(root, place.path[-1:]))
        changes = [one for one in on_field if isinstance(one.term, Operation if is_a_limit else Constant)]
        is_a_receiver = any(one.at and one.at.frame.scope.function.receiver == root.name for one in changes)
        copies = (one.term for one in stores if changes and one.place == Place(root) and isinstance(one.term, Read))
        if (is_a_receiver and isinstance(root.home, tuple)) or any(one.place == holder for one in copies):
            return True
    return False


def _among_all_entries(known: Places, place: Place) -> bool:
    """As `state[key] = 0`, `state.update(changes)` and `state.clear()` may change `state["turns"]`."""
    for at, key in ((at, key) for at, key in enumerate(place.path) if key not in (ANY, SIZE)):
        record = Place(place.root, place.path[:at])
        stores = (one for one in known.all_stores.get(place.root, ()) if one.place in (record.at(ANY), record.at(SIZE)))
        if any(_may_reach(store, key) for store in stores):
            return True
    return False


def _may_reach(store: Node, key: str) -> bool:
    if isinstance(store.term, Operation) and store.term.operator == "+":
        return False  # of its size
    match store.at and store.at.node:
        case ir.Assign(target=ir.Member(name=name)) | ir.Operation(operator="del", operands=[ir.Member(name=name)]):
            return name in (None, key)
        case ir.Call(callee=callee, items=items) if syntax.last_name(callee) in _CHANGE_ENTRIES:
            first = items[0].value if items else None
            return not isinstance(first, ir.Literal) or first.value == key
    return False


def _by_a_callback(known: Places, place: Place) -> bool:
    """An inner function exists for this run alone, and the model may call a method by its name."""
    builder = known.cycle.builder
    is_own = place.root.home is builder.home.scope and builder.home.scope.outer is not None and not place.path
    for what, _, scope in known.changes_elsewhere(place):
        if what == "sets" or not known.stores(place):
            sites = () if is_own else computed_callers(builder.program, scope)
            if is_own or any(site.scope in builder.scopes for site in sites):
                return True
    return False


def _by_a_reader(known: Places, place: Place) -> bool:
    """The loop that reads a generator runs between the generator's own iterations."""
    builder = known.cycle.builder
    if not builder.home.scope.index.yields or not builder.is_shared(place):
        return False
    for site in call_graph.callers_of(builder.program, builder.home.scope):
        body = list(ir.walk(*loop.body)) if (loop := syntax.reading_loop(site.call)) else []
        frame = builder.program.context().frame(site.scope)
        called = (one for node in body if isinstance(node, ir.Call) for one in roles.resolved(node, frame).functions)
        changed = {syntax.last_name(target) for node in body for _, target in summaries.changes(node)}
        if place.name in changed | summaries.summary_of(builder.program, *called).names(*summaries.STORES):
            return True
    return False
