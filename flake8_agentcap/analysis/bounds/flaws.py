"""Why a counter that a cycle tests does not end it."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds.copies import CLOCK
from flake8_agentcap.analysis.bounds.counters import Way, compared_in, components, side_with_room
from flake8_agentcap.analysis.bounds.decisions import Decisions
from flake8_agentcap.analysis.bounds.measures import Measures
from flake8_agentcap.analysis.bounds.places import Places
from flake8_agentcap.analysis.bounds.states import Vertex
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.terms import (
    ANY,
    SIZE,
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
from flake8_agentcap.semantic.inference import values

NEVER_ADVANCES, DO_NOT_LEAVE = "never advances", "some laps do not leave on"


def flaw(endless: list[list[Vertex]], measures: Measures, decisions: Decisions) -> str:
    """Empty where no counter guards a way out."""
    part = max(endless, key=len)
    nodes = {vertex.node for vertex in part}
    for quantity, tests in compared_in(measures, dict.fromkeys(measures.places.nodes)).items():
        place = quantity[0][0]
        exits = measures.places.ways_out.items() & {(test, index) for test in tests for index in (0, 1)}
        is_named = bool(place.root.name) or place.path not in ((), ("index",))
        is_inner = _is_an_inner_index(place, measures.places) or _counts_an_inner_agent(place, measures)
        is_a_counter = is_named and str(place) and place != CLOCK and exits and not is_inner
        if is_a_counter and (found := _of_counter(place, exits, part, nodes, measures)):
            return found
    return next(_never_advanced(measures), "")


def _of_counter(
    place: Place, exits: set[tuple[Node, int]], part: list[Vertex], nodes: set[Node], measures: Measures
) -> str:
    steps = {store: measures.step(store, place) for store in measures.places.stores(place)}
    signs = {step.sign for step in steps.values() if step and step.sign}
    test, index = min(exits, key=lambda way: way[0].at.node.order if way[0].at else 0)
    towards = 1 if side_with_room(measures.comparison(test), 1) != index else -1
    if not signs or (isinstance(test.term, Read) and signs == {1}):  # a text that grows is no counter
        return ""
    if measures.is_not_a_number(place):
        return f"`{place}` starts as `undefined`"
    if measures.places.is_picked_by_the_model(place):
        return f"`{place}` is kept for each key, and the model picks the key"
    if place.is_size:
        return f"`{place}` is refilled" if towards < 0 and 1 in signs else ""
    if signs == {-towards} and not getattr(measures.comparison(test), "is_equality", False):
        return f"`{place}` moves away from its limit"
    if any(step is None and store in nodes for store, step in steps.items()):
        return f"`{place}` is reset"
    if len({step.sign for store, step in steps.items() if step and step.sign and store in nodes}) > 1:
        return f"`{place}` is moved back"
    if components([vertex for vertex in part if vertex.node not in steps], frozenset()):
        return f"some laps do not advance `{place}`"
    return f"{DO_NOT_LEAVE} `{place}`"


def _is_an_inner_index(place: Place, known: Places) -> bool:
    """One that only an inner loop's own header tests."""
    tests = [
        node.at.node
        for node in known.nodes
        if node.kind is Kind.TEST
        and node.at
        and any(isinstance(p, Read) and p.place == place for p in getattr(node.term, "operands", ()))
    ]
    loops = [
        next(
            (
                outer
                for outer in syntax.ancestors(test)
                if isinstance(outer, ir.Loop) and outer.test is not None and syntax.is_within(test, outer.test)
            ),
            None,
        )
        for test in tests
    ]
    heads = {node.at.node for node in known.nodes if node.kind is Kind.HEAD and node.at}
    return bool(loops) and all(loop is not None and loop not in heads for loop in loops)


def _counts_an_inner_agent(place: Place, measures: Measures) -> bool:
    """Whether it is a local count that only moves in an inner loop which itself asks the model."""
    builder = measures.places.cycle.builder

    def is_an_inner_agent(loop: ir.Node) -> bool:
        is_inner = isinstance(loop, ir.Loop) and not (builder.around and syntax.is_within(builder.around, loop))
        return is_inner and any(isinstance(node, ir.Call) and builder.is_a_request(node) for node in ir.walk(loop))

    stores = measures.places.stores(place)
    moving = [store.at for store in stores if (step := measures.step(store, place)) and step.sign]
    is_inside = (at and any(map(is_an_inner_agent, syntax.ancestors(at.node))) for at in moving)
    return bool(moving) and not measures.places.outlives_calls(place) and all(is_inside)


def _never_advanced(measures: Measures) -> Iterator[str]:
    for test in (node for node in measures.places.nodes if node.kind is Kind.TEST and isinstance(node.term, Operation)):
        comparison = measures.comparison(test)
        if comparison is None or comparison.difference.terms or test not in measures.places.ways_out:
            continue
        amounts = (values.number(measures.places.value(read) or values.NOTHING) for read in comparison.limits)
        if any(amount is not None and abs(amount) == float("inf") for amount in amounts):
            yield "its limit is infinite"
        elif (counter := measures.stuck_counter(test)) is not None:
            yield f"`{counter}` {NEVER_ADVANCES}"


def is_refilled_by_model(feeders: list[Node], nodes: Collection[Node], known: Places) -> bool:
    filled = (
        Place(store.place.root, store.place.path[:-1]).at(ANY) for store in feeders if store in nodes and store.place
    )
    return any(Origin.MODEL in known.origins(Read(place)) for place in filled)


def refills_in_doubt(vertices: list[Vertex], known: Places) -> dict[Way, str]:
    """A test of whether something is among those seen before lets only so much through, as may a count in the work."""
    stored = (part for node in known.cycle.everything if node.kind is Kind.STORE for part in parts(node.term))
    sums = (part for part in stored if isinstance(part, Operation) and part.operator in ("+", "-"))
    moved = (part.operands[0] for part in sums if isinstance(part.operands[-1], Constant))
    counts = {place for term in moved for place in places(term) if not place.is_size}
    tests = [vertex for vertex in vertices if vertex.node.kind is Kind.TEST]
    doubts = {node: _doubtful_sides(node, counts, known) for node in {vertex.node for vertex in tests}}
    return {(vertex, side): why for vertex in tests for side, why in doubts[vertex.node].items()}


def _doubtful_sides(node: Node, counts: set[Place], known: Places) -> dict[int, str]:
    if not isinstance(test := node.term, Operation):
        return {}
    if test.operator in ("in", "not in") and isinstance(seen := test.operands[1], Read):
        stores = known.stores(seen.place.at(SIZE))
        grows = bool(stores) and all(store.place is not None and store.place.is_size for store in stores)
        is_finite = grows and not _is_of_a_tool_call(node)
        return {int(test.operator == "in"): "it goes on only with what it has not seen before"} if is_finite else {}
    if test.operator not in syntax.ORDERINGS:
        return {}
    if _is_merged(test, known) and node in known.ways_out:
        return dict.fromkeys((0, 1), "it may merge its work until one part is left")
    if _tests_progress(test, known):
        return dict.fromkeys((0, 1), "it goes on only while it makes progress")
    if not counts.isdisjoint(places(test)) and _is_of_an_item(test, known):
        return dict.fromkeys((0, 1), "each item of its work may have a count of its own")
    numbers = (place for place in places(test) if not place.is_size)
    is_counted = any(isinstance(store.term, Operation) for place in numbers for store in known.stores(place))
    if is_counted and Origin.PERSON in known.origins(test) and _fills_its_queue(known):
        return dict.fromkeys((0, 1), "the work that it takes may carry a count")
    return {}


def _is_of_a_tool_call(test: Node) -> bool:
    """A check for a repeated call is no cap, since the model can always vary the arguments."""
    loops = (one for one in syntax.ancestors(test.at.node) if isinstance(one, ir.Loop)) if test.at else ()
    return any(one.iterable and name_suggests("tool_calls", syntax.last_name(one.iterable)) for one in loops)


def _fills_its_queue(known: Places) -> bool:
    queues = (node.place for node in known.nodes if node.kind in (Kind.WAIT, Kind.DOUBT) and node.place)
    return any(getattr(store.term, "operator", "") == "+" for one in queues for store in known.stores(one.at(SIZE)))


def _is_merged(test: Operation, known: Places) -> bool:
    """As `len(parts) > 1`, where each lap makes a new list of parts."""
    size, least = test.operands
    is_of_several = (test.operator, number(least)) in ((">", 1), ("<=", 1), (">=", 2), ("<", 2))
    if not (is_of_several and isinstance(size, Read) and size.place.is_size):
        return False
    made = (store.term for store in known.stores(size.place) if store.place and not store.place.is_size)
    lists = (place for term in made for place in places(term) if isinstance(term, Read) or not place.root.name)
    return any(Origin.MODEL in known.origins(Read(place.at(ANY))) for place in lists)


def _is_of_an_item(test: Operation, known: Places) -> bool:
    """As `task.attempts < 3` and `depth < 3` do, in a cycle that takes each task, or each depth, from a list."""

    def is_taken(place: Place, depth: int = 0) -> bool:
        sizes = (store for store in known.stores(place.at(SIZE)) if store.place is not None and store.place.is_size)
        if depth and any(getattr(store.term, "operator", "") == "-" for store in sizes):
            return True
        sources = (source for store in known.stores(Place(place.root)) for source in places(store.term))
        return depth < 2 and any(is_taken(source, depth + 1) for source in sources)

    return any(map(is_taken, places(test)))


def _tests_progress(test: Operation, known: Places) -> bool:
    """As `size >= previous` does, where each lap then sets `previous = size`."""
    for kept, measured in (test.operands, test.operands[::-1]):
        stores = known.stores(kept.place) if isinstance(kept, Read) and places(measured) else []
        is_computed = any(isinstance(part, Computed) for part in parts(measured))
        if stores and not is_computed and all(places(store.term) == places(measured) for store in stores):
            return True
    return False
