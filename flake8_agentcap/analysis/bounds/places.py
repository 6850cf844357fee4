"""What is known of the places that a cycle reads: who stores there, and what they hold where nobody does."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, partial

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds import hidden_stores
from flake8_agentcap.analysis.bounds.passes import Cycle
from flake8_agentcap.frontend import Usage
from flake8_agentcap.semantic import call_graph, dataflow, summaries, syntax
from flake8_agentcap.semantic.control_flow.expressions import WEAK
from flake8_agentcap.semantic.control_flow.graph import Kind, Node, reachable
from flake8_agentcap.semantic.control_flow.terms import (
    ANY,
    CLASS,
    SIZE,
    Computed,
    Constant,
    Operation,
    Origin,
    Place,
    Read,
    Term,
    Variable,
    parts,
    places,
)
from flake8_agentcap.semantic.inference import classes, expressions, values
from flake8_agentcap.semantic.inference.values import BoundExpr, Value
from flake8_agentcap.semantic.program import Mention, Program, project_wide
from flake8_agentcap.semantic.scopes import Scope

Origins = frozenset[Origin]
_MODEL, _OUTSIDE, _OWN = frozenset({Origin.MODEL}), frozenset({Origin.OUTSIDE}), frozenset({Origin.OWN})


class Places:
    def __init__(self, cycle: Cycle) -> None:
        self.cycle, self._builder = cycle, cycle.builder
        self._program = cycle.builder.frame.context.program
        self.nodes = reachable([cycle.entry])
        self._sliced, self.all_stores = _by_root(self.nodes), _by_root(cycle.everything)
        self.stores, self.near = cache(self._stores), cache(self._overlapping)
        self.set_elsewhere, self._is_elsewhere = cache(self._set_elsewhere), cache(self._runs_elsewhere)
        self.has_hidden_stores, self._is_fixed = (
            cache(partial(hidden_stores.may_change, self)),
            cache(self._never_changes),
        )
        self._has_one_key = cache(self._one_key)
        self._values: dict[BoundExpr, Value] = {}

    def _stores(self, place: Place) -> list[Node]:
        """Those in the sliced graph that change it."""
        return [node for node in self._sliced.get(place.root, ()) if writes(node, place)]

    def outlives_calls(self, place: Place) -> bool:
        """Whether a recursive call shares it with its caller."""
        return bool(place.path and place.root.name) or self._builder.is_shared(place)

    def is_trusted(self, place: Place) -> bool:
        """Whether the graph shows every store that the cycle makes there."""
        return self._builder.interest is not None or not (place.is_size or self._builder.is_shared(place))

    def is_one_object(self, place: Place) -> bool:
        """As `turns[0]` may be. `seen[key]` stands for many where the key changes, or where another is used too."""
        return not place.root.name or all(map(self._has_one_key, _collections_in(place)))

    def _one_key(self, collection: Place) -> bool:
        keys, size = self._builder.keys.get(collection, ()), collection.at(SIZE)
        is_changing = any(isinstance(one, Place) and (self.near(one) or self._builder.is_shared(one)) for one in keys)
        if len(keys) != 1 or is_changing or any(isinstance(one, ir.Node) for one in keys):
            return False
        # A loop over it, or an element that comes or goes, shows as a use of its size.
        used = (node for node in self.cycle.everything if node.place == size or size in places(node.term))
        return all(node.note == WEAK and node.at and isinstance(node.at.node, ir.Assign) for node in used)

    def is_picked_by_the_model(self, place: Place) -> bool:
        keys = (key for collection in _collections_in(place) for key in self._builder.keys.get(collection, ()))
        return any(isinstance(key, Place) and Origin.MODEL in self.origins(Read(key)) for key in keys)

    @cached_property
    def ways_out(self) -> dict[Node, int]:
        """The side of each test that can end the cycle with no other iteration, where its other side need not."""

        def rule(node: Node, facts: dict[Node, frozenset[bool]]) -> frozenset[bool]:
            """Whether it ends before it next asks or goes round: on some ways, on none, or on all."""
            if node.kind in (Kind.EXIT, Kind.ERROR, Kind.HEAD, Kind.ASK):
                return frozenset({node.kind in (Kind.EXIT, Kind.ERROR)})
            return frozenset().union(*(facts[target] for target in node.next))

        ends = dataflow.solve(reversed(self.nodes), lambda node: node.next, rule, frozenset[bool]())
        sides = {node: [ends[target] for target in node.next] for node in self.nodes if node.kind is Kind.TEST}
        return {
            test: index
            for test, both in sides.items()
            for index in (0, 1)
            if True in both[index] and False in both[1 - index] and both[0] != both[1]
        }

    def deciding_exits(self) -> set[Place]:
        """The counters and flags that lead straight out, and those that they are made of."""
        own = (test.term for test in self.ways_out if Origin.MODEL not in self.origins(test.term))
        found = set(pending := [place for term in own for place in places(term)])
        for place in pending:
            new = {read for store in self.stores(place) for read in places(store.term)} - found
            found |= new
            pending += new
        return found

    def value(self, read: Read) -> Value | None:
        """What the evaluator says of a place that nothing changes; None for any other."""
        return self.evaluated(read.expr) if read.expr is not None and self._is_fixed(read.place) else None

    def _never_changes(self, place: Place) -> bool:
        is_changed = any(node.place and node.place.overlaps(place) for node in self.all_stores.get(place.root, ()))
        return not is_changed and self.is_trusted(place) and not self.set_elsewhere(place)

    def start(self, place: Place) -> float | None:
        """The number that it holds at first. A field that counts starts at what its class gives it, or further on."""
        value = self._builder.initial(place)
        roots = [root for root in values.roots(value) if isinstance(root, values.Const)]
        written = [root for root in roots if root.origin and isinstance(root.origin.node, ir.Literal)]
        amounts = {amount for root in written or roots if (amount := values.number(root)) is not None}
        is_shared = bool(place.path) or self._builder.is_shared(place)
        return amounts.pop() if len(amounts) == 1 and (is_shared or isinstance(value, values.Const)) else None

    def evaluated(self, expr: BoundExpr) -> Value:
        if expr not in self._values:
            expr.frame.context.renew()
            self._values[expr] = expressions.force(expr)
        return self._values[expr]

    def _set_elsewhere(self, place: Place) -> list[Value]:
        """What code outside the cycle may store there while it runs."""
        found: list[Value] = []
        for what, node, scope in self.changes_elsewhere(place):
            # A method that sets a flag may be for the program's users to call; one that counts is for its own use.
            if what == "sets" or not scope.function.name or self._is_called_elsewhere(scope):
                given = node.value if isinstance(node, ir.Assign) and what == "sets" else None
                found.append(values.Const(given.value) if isinstance(given, ir.Literal) else expressions.COMPUTED)
        return found

    def _is_called_elsewhere(self, function: Scope) -> bool:
        sites = call_graph.callers_of(self._program, function)
        return any(site.kind != "call" or self._is_elsewhere(site.scope) for site in sites)

    def _runs_elsewhere(self, scope: Scope) -> bool:
        if scope in self._builder.scopes or scope in self._builder.effects:
            return False
        # Another function that asks the model is another run, and not a way to stop this one.
        is_a_run = any(map(self._builder.is_a_request, scope.index.calls))
        return not is_a_run and scope.function.name != classes.INITIALISER and scope.outer is not None

    def changes_elsewhere(self, place: Place) -> Iterator[tuple[str, ir.Node, Scope]]:
        keys = [key for key in place.path if key not in (SIZE, ANY, CLASS) and not key.lstrip("#").isdigit()]
        home = place.root.home[-1] if isinstance(place.root.home, tuple) else place.root.home
        if not isinstance(home, Scope) or self._builder.interest is None or not self._builder.is_shared(place):
            return
        name = place.root.name
        own = ((node, scope) for scope in home.writers(name) for node in scope.places.get(name, ()))
        for node, what, change, scope in changes_named(self._program, keys[-1]) if keys else _changes_among(own):
            if not self._is_elsewhere(scope):
                continue
            if not keys or (isinstance(node, ir.Member) and self._may_be_the_same(place, home, scope, node)):
                yield what, change, scope

    def _may_be_the_same(self, place: Place, home: Scope, scope: Scope, node: ir.Member) -> bool:
        """Whether another function's member of the same name may belong to the same object."""
        if any(
            not self._builder.is_shared(Place(place.root)) and store.place == Place(place.root)
            for store in self.all_stores.get(place.root, ())
        ):
            return False  # each iteration has a new one
        is_own_field = place.root.name == home.function.receiver and len(place.path) - place.is_size == 1
        keys = place.path[: -1 - place.is_size]
        owner = None if is_own_field else values.sole(self._builder.initial(Place(place.root, keys)))
        mine = owner.kind.node if isinstance(owner, values.Instance) else _class_around(home) if is_own_field else None
        if mine is None:
            return True
        owners = values.roots(expressions.evaluate(node.owner, self._program.context().frame(scope)))
        kinds = [root.kind.node for root in owners if isinstance(root, values.Instance)]
        family = {mine, *(kind for kind, _ in self._program.hierarchy.subclasses(mine))}
        if kinds or scope.is_receiver(node.owner):
            return any(kind in family or mine in dict(self._program.hierarchy.subclasses(kind)) for kind in kinds)
        return mine.name in scope.top.words

    def origins(self, term: Term) -> Origins:
        return self._origins(term, self._stored_origins)

    @cached_property
    def _stored_origins(self) -> dict[Node, Origins]:
        def inputs(store: Node) -> list[Node]:
            return [other for part in parts(store.term) if isinstance(part, Read) for other in self.near(part.place)]

        stores = [node for found in self.all_stores.values() for node in found]
        none: Origins = frozenset()
        return dataflow.solve(
            stores, inputs, lambda store, facts: facts[store] | self._origins(store.term, facts) | _OWN, none
        )

    def _overlapping(self, place: Place) -> list[Node]:
        whole = Place(place.root, place.path[:-1]) if place.is_size else place
        return [
            node
            for node in self.all_stores.get(place.root, ())
            if node.place is not None and node.place.overlaps(whole)
        ]

    def _origins(self, term: Term, stored: dict[Node, Origins]) -> Origins:
        if isinstance(term, Constant):
            return frozenset()
        if isinstance(term, Read):
            near = self.near(term.place)
            return frozenset().union(*(stored[node] for node in near)) if near else self._of_unchanged(term)
        given = [self._origins(operand, stored) for operand in term.operands]
        if isinstance(term, Operation) or term.origin is Origin.PURE:
            return frozenset().union(*given)
        if term.origin in (Origin.METHOD, Origin.FUNCTION):
            deciding = (
                given if term.origin is Origin.FUNCTION else [self._of_object(one, stored) for one in term.operands[:1]]
            )
            return _MODEL if any(Origin.MODEL in origins for origins in deciding) else _OUTSIDE
        return frozenset({term.origin}).union(*(origins & _MODEL for origins in given if term.origin is Origin.OWN))

    def _of_object(self, term: Term, stored: dict[Node, Origins]) -> Origins:
        """Where the object itself comes from, whatever is put into it."""
        if not isinstance(term, Read):
            return self._origins(term, stored)
        stores = (node for node in self.near(term.place) if node.place is not None and node.place.holds(term.place))
        return frozenset().union(*(stored[node] for node in stores))

    def _of_unchanged(self, read: Read) -> Origins:
        """A member of an object that the source does not show may change at any time."""
        if read.expr is None or not isinstance(read.expr.node, ir.Member) or read.place.root.home is None:
            return frozenset()
        if read.expr.frame.scope.is_receiver(read.expr.node.owner) or read.place.is_size:
            return frozenset()
        roots = values.roots(self.evaluated(read.expr))
        return _OUTSIDE if any(isinstance(root, values.Unknown | values.External) for root in roots) else frozenset()


_Change = tuple[ir.Node, str, ir.Node, Scope]  # what is changed, how, by which node and where


@project_wide
def changes_named(program: Program, name: str) -> list[_Change]:
    return _changes_among(program.mentions(name, Usage.CHANGES))


def _changes_among(mentions: Iterable[Mention]) -> list[_Change]:
    return [
        (node, what, change, scope)
        for node, scope in mentions
        for change in itertools.islice(syntax.ancestors(node), 2)
        for what, target in summaries.changes(change)
        if target is node
    ]


def writes(store: Node, place: Place) -> bool:
    """A record's named entries are stored one by one, after the record."""
    target, made = store.place, store.term
    if target is None or not target.holds(place):
        return False
    record = made.expr.node if isinstance(made, Computed) and made.expr is not None else None
    key = place.path[len(target.path)] if place != target else None
    return not (isinstance(record, ir.Record) and key is not None and any(item.name == key for item in record.items))


def _collections_in(place: Place) -> list[Place]:
    return [Place(place.root, place.path[:at]) for at, key in enumerate(place.path) if key == ANY]


def _by_root(nodes: list[Node]) -> dict[Variable, list[Node]]:
    found: dict[Variable, list[Node]] = {}
    for node in nodes:
        if node.kind is Kind.STORE and node.place is not None:
            found.setdefault(node.place.root, []).append(node)
    return found


def _class_around(scope: Scope | None) -> ir.Class | None:
    while scope is not None and scope.owner is None:
        scope = scope.outer
    return None if scope is None else scope.owner
