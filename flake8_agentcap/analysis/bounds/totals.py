"""Totals that are worked out anew for each test, so that no counter shows them grow."""

from __future__ import annotations

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds.measures import Measures
from flake8_agentcap.analysis.bounds.places import Places
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import roles, syntax
from flake8_agentcap.semantic.control_flow.graph import Node
from flake8_agentcap.semantic.control_flow.loops import FIRST_ELEMENT
from flake8_agentcap.semantic.control_flow.terms import Computed, Constant, Operation, Origin, Place, Read, Term, places
from flake8_agentcap.semantic.scopes import Scope

_SUMS = frozenset({"sum", "reduce"})
_TOTALS = _SUMS | {"count", "len", "length", "Counter"}


def stays_below(measures: Measures, test: Node, index: int, *, is_counted: bool) -> bool:
    """Whether that side of the test needs such a total to be below a limit."""
    term, known = test.term, measures.places
    if not isinstance(term, Operation) or term.operator not in syntax.ORDERINGS or measures.comparison(test) is None:
        return False
    is_a_total = _is_added_up if is_counted else _is_a_total
    sides = [any(is_a_total(known, part) for part in measures.expanded(side, test)) for side in term.operands]
    is_small_side = sides.count(True) == 1 and (term.operator.startswith("<") == sides[0]) != bool(index)
    is_emptiness = any(isinstance(side, Constant) and side.value in (0, 1) for side in term.operands)
    is_shown = any(store.place and store.place.is_size for place in places(term) for store in known.stores(place))
    return is_small_side and not is_emptiness and not is_shown


def _is_a_total(known: Places, term: Term) -> bool:
    if isinstance(term, Read):
        is_a_history = term.place.is_size and not name_suggests("tool_loop", term.place.name)
        is_named = name_suggests("running_total", term.place.name) and bool(term.place.path)
        return is_a_history or is_named or _is_added_up(known, term)
    if not isinstance(term, Computed) or term.expr is None:
        return False
    node, frame = term.expr
    is_own = Origin.MODEL not in known.origins(term) or (isinstance(node, ir.Call) and not node.items)
    helpers = roles.resolved(node, frame).functions if is_own and isinstance(node, ir.Call) else ()
    return syntax.last_name(syntax.callee_of(node)) in _TOTALS or any(map(_adds_up, helpers))


def _adds_up(helper: Scope) -> bool:
    in_loops = ir.walk(*(loop for loop in helper.index.loops if loop.iterable is not None))
    is_a_depth = helper.function.name in helper.calls_by_name and any(map(syntax.stepped, helper.nodes))
    return is_a_depth or not _SUMS.isdisjoint(helper.calls_by_name) or any(map(_is_an_addition, in_loops))


def _is_added_up(known: Places, term: Term) -> bool:
    """Whether an inner loop adds to it for each element of a collection that outlasts the lap."""
    stores = known.stores(term.place) if isinstance(term, Read) else []
    additions = (store.at.node for store in stores if store.at and _is_an_addition(store.at.node))
    sources = {outer.iterable for one in additions for outer in syntax.ancestors(one) if isinstance(outer, ir.Loop)}
    starts = (node for node in known.cycle.everything if node.note == FIRST_ELEMENT and node.at) if sources else ()
    sizes = (size for node in starts if node.at and node.at.node in sources for size in places(node.term))
    return not all(_is_replaced(known, size) for size in sizes)


def _is_replaced(known: Places, size: Place) -> bool:
    stored = (store.place for store in known.all_stores.get(size.root, ()))
    return any(place is not None and place != size and place.holds(size) for place in stored)


def _is_an_addition(node: ir.Node) -> bool:
    return isinstance(node, ir.Assign) and node.operator == "+"
