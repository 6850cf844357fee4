"""Which helpers become part of a cycle's graph: those that wait, or that touch what it tests."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import product

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds import implied_calls
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import call_graph, roles, summaries, syntax
from flake8_agentcap.semantic.control_flow import records
from flake8_agentcap.semantic.control_flow.builder import Aliases, Builder
from flake8_agentcap.semantic.control_flow.graph import Node
from flake8_agentcap.semantic.control_flow.terms import (
    ANY,
    CLASS,
    SIZE,
    Constant,
    Operation,
    Place,
    Read,
    Term,
    Variable,
)
from flake8_agentcap.semantic.inference import classes
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.semantic.summaries import Effect, Summary

MAX_NODES, MAX_NODES_IN_FULL = 4_000, 2_500
WAITS = frozenset(Effect(role) for role in (*roles.WAITS, "exits", "stops"))
_MAX_CALLEES, _MAX_NODES_OF_A_CHECK, _MAX_FUNCTIONS_OF_A_CHECK = 4, 80, 40
_MAX_CLASSES = 6
_LEAVES = (summaries.THROWS, Effect("exits"))


@dataclass
class Interest:
    """What one pass over a cycle found to matter, which tells the next pass what to inline."""

    tested: set[Place] = field(default_factory=set)
    moved: set[str] = field(default_factory=set)  # the names of what is raised or lowered
    counted: set[str] = field(default_factory=set)  # those that are numbers, and outlast a helper
    stepped: set[str] = field(default_factory=set)  # those that some helper adds one to, or takes one from
    is_narrow: bool = False  # the graph grew too large, so only the helpers that count or wait are inlined


class Inliner(Builder):
    """With no `interest` it looks into no helper, so it can be trusted only about the function's own variables."""

    def __init__(self, frame: Frame, interest: Interest | None) -> None:
        super().__init__(frame)
        self.home, self.program = frame, frame.context.program
        self.interest = interest
        self.effects = Summary()  # of the helpers that are not inlined
        self.scopes = {frame.scope: None}  # the functions that are

    def read(self, node: ir.Node, place: Place) -> Term:
        """A property that is tested is inlined, like the method that it is."""
        is_wanted = self._is_tested(place) and not place.is_size
        getters = implied_calls.getters(node, self.frame) if is_wanted else []
        if not getters or not self.can_inline([getter.scope for getter in getters]):
            return super().read(node, place)
        result, owner = self.temporary(node), Place(place.root, place.path[:-1])
        self.either(
            *(partial(self.enter, one, None, result, {one.scope.function.receiver or "": owner}) for one in getters)
        )
        return Read(result)

    def assign(self, place: Place, node: ir.Node, at: ir.Node | None = None) -> None:
        """A helper may tell its caller to stop by the class of its result."""
        super().assign(place, node, at)
        if place.at(CLASS) in self._tested.get(place.root, ()) and (kind := records.class_of(node, self.frame)):
            self.store(place.at(CLASS), kind, at or node)

    def branch(self, node: ir.Node, true: Node, false: Node) -> None:
        found = records.class_test(node, self.frame) if self.interest is not None else None
        if found is None or (subject := self.object_at(found[0])) is None or len(found[1]) > _MAX_CLASSES:
            return super().branch(node, true, false)
        for kind in found[1]:
            self.test(Operation("==", (Read(subject.at(CLASS)), Constant(kind))), node, true, other := Node())
            self.end = other
        return self.goto(false)

    def implied(self, subject: ir.Node, *methods: str) -> ir.Call | None:
        return implied_calls.special_method(subject, methods, self.frame)

    def handlers_of(self, manager: ir.Node) -> list[ir.Handler]:
        return implied_calls.handlers_of(manager, self.frame)

    def is_a_generator(self, call: ir.Call) -> bool:
        callees = roles.resolved(call, self.frame).functions
        return bool(callees) and all(callee.index.yields or self._hands_one_on(callee) for callee in callees)

    def _hands_one_on(self, function: Scope) -> bool:
        """Whether it does nothing but return a generator."""
        match [node for node in function.body.statements if not isinstance(node, ir.Literal)]:
            case [ir.Return(value=ir.Call() as call)]:
                inner = roles.resolved(call, self.frame.context.frame(function)).functions
                return bool(inner) and all(callee.index.yields for callee in inner)
        return False

    def must_inline(self, callee: Scope) -> bool:
        return False

    def entered(self, call: ir.Call) -> list[Frame]:
        """The frames in which to inline the call. Each pass gets the same ones, with what is known in them."""
        notes, key = self.frame.notes, ("entered", call)
        if key not in notes:
            self.frame.context.renew()
            notes[key] = call_graph.callees(call, self.frame)
        found: list[Frame] = notes[key]
        return found if self.can_inline([callee.scope for callee in found]) else []

    def enter(self, callee: Frame, call: ir.Call | None, result: Place | None, given: Aliases = None) -> None:
        self.scopes[callee.scope] = None
        decorators = list(call_graph.decorators_of(self.program, callee.scope))
        self.effects |= self._summary(decorators)
        handlers = [handler for one in decorators for handler in implied_calls.swallowing(one)]
        inline = partial(self.behind, handlers, partial(self.inline, callee, call, result, given))
        if _is_cached(callee.scope) and summaries.may(self.program, callee.scope, *roles.WAITS):
            self.either(inline, partial(self.doubt, "a cache may answer in the place of a person"))
        else:
            inline()

    def _summary(self, callees: Iterable[Scope]) -> Summary:
        return Summary() if self.interest is None else summaries.summary_of(self.program, *callees)

    def can_inline(self, callees: Sequence[Scope]) -> bool:
        is_open = any(active.frame.scope in callees for active in self.active.chain())
        is_narrow = self.interest is None or self.interest.is_narrow
        has_room = self.size <= (MAX_NODES if is_narrow else MAX_NODES_IN_FULL)
        return not is_open and len(callees) <= _MAX_CALLEES and has_room

    def _is_worth_inlining(self, call: ir.Call, callees: Sequence[Scope], result: Place, *, asks: bool) -> bool:
        if not self.can_inline(callees):
            return False
        if any(map(self.must_inline, callees)):
            return True
        if (interest := self.interest) is None:
            return False
        summary = self._summary(callees)
        handed = [place for item in call.items for part in ir.walk(item.value) if (place := self.object_at(part))]
        if self._may_wait(callees, summary) or not summary.isdisjoint(self._lasting_stores):
            return True
        if syntax.last_name(call.callee) == classes.INITIALISER:
            return True  # It starts an old object anew, which its summary does not say.
        is_tested = self._is_tested(result)
        if may_end := is_tested or not summary.isdisjoint(_LEAVES):
            counters = interest.counted if interest.is_narrow else interest.moved
            is_a_check = not interest.is_narrow or len(summary) <= _MAX_FUNCTIONS_OF_A_CHECK
            if (summaries.COMPARES_TIME in summary and is_a_check) or not summary.isdisjoint(
                Effect("compares", name) for name in counters
            ):
                return True
            if self.active.caller is None and any(_tests_itself(one, interest.stepped) for one in callees):
                return True
            if any(place.name in counters for place in handed) and any(map(_compares, callees)):
                return True
        if all(map(_never_returns, callees)) or (may_end and any(map(_returns_a_step, callees))):
            return True
        if interest.is_narrow:
            return is_tested and self.active.caller is None and not any(callee.index.calls for callee in callees)
        if summaries.CHANGES_ARGUMENT in summary and any(map(self._is_tested, handed)):
            return True
        is_plain = not asks and Effect("outside") not in summary
        return is_plain and (is_tested or (self.active.caller is None and all(map(_is_a_check, callees))))

    def _may_wait(self, callees: Sequence[Scope], summary: Summary) -> bool:
        if self.interest is not None and self.interest.is_narrow:
            return Effect("stops") in summary or all(summaries.may_always_wait(self.program, one) for one in callees)
        return not summary.isdisjoint(WAITS)

    @cached_property
    def _tested(self) -> dict[Variable, list[Place]]:
        found: dict[Variable, list[Place]] = {}
        for place in sorted(self.interest.tested if self.interest else (), key=str):
            found.setdefault(place.root, []).append(place)
        return found

    @cached_property
    def _shared(self) -> list[Place]:
        return [place for tested in self._tested.values() for place in tested if self.is_shared(place)]

    @cached_property
    def _stores_of_interest(self) -> dict[Effect, list[Place]]:
        found: dict[Effect, list[Place]] = {}
        for place, what in product(self._shared, summaries.STORES):
            found.setdefault(Effect(what, place.name), []).append(place)
        for place in (place for place in self._shared if self.interest and place.name in self.interest.counted):
            for holder in place.path[:-1]:  # a new object there has a new count
                found.setdefault(Effect("sets", holder), []).append(place)
        return found

    @cached_property
    def _lasting_stores(self) -> frozenset[Effect]:
        """Without those to what a helper holds in a variable of its own, which is new in each call."""
        lasting = {place for place in self._shared if not isinstance(place.root.home, tuple)}
        if self.interest is None or not self.interest.is_narrow:
            return frozenset(
                one for one, changed in self._stores_of_interest.items() if not lasting.isdisjoint(changed)
            )
        return frozenset(Effect(what, p.name) for p in lasting if not p.is_size for what in ("raises", "lowers"))

    def _is_tested(self, place: Place) -> bool:
        return any(map(place.overlaps, self._tested.get(place.root, ())))

    def is_shared(self, place: Place) -> bool:
        """Whether code other than its own function's can change it."""
        home = place.root.home
        if any(key not in (SIZE, ANY, CLASS) for key in place.path):
            return bool(place.root.name)
        scope = home if isinstance(home, Scope) else home[-1] if isinstance(home, tuple) else None
        return isinstance(scope, Scope) and (scope.outer is None or bool(scope.writers(place.root.name)))


def _compares(callee: Scope) -> bool:
    return any(isinstance(node, ir.Operation) and node.operator in syntax.ORDERINGS for node in callee.nodes)


def _tests_itself(callee: Scope, counters: set[str]) -> bool:
    """As against somewhere below it."""
    return any(what == "compares" and name in counters for what, name in summaries.own_effects(callee))


def _returns_a_step(callee: Scope) -> bool:
    """As `return reply, turn + 1` does, where `turn` is a parameter."""
    parameters = {parameter.name for parameter in callee.function.parameters}
    moved = filter(None, map(syntax.stepped, callee.nodes if callee.index.returns else ()))
    return any((callee.variable(one) or ("",))[0] in parameters for one in moved)


def _is_a_check(callee: Scope) -> bool:
    """A short function that raises on some test."""
    nodes = callee.nodes
    return len(nodes) < _MAX_NODES_OF_A_CHECK and {ir.If, ir.Raise} <= set(map(type, nodes))


def _never_returns(callee: Scope) -> bool:
    statements = callee.body.statements
    is_stub = callee.owner is not None and all(isinstance(node, ir.Raise | ir.Literal) for node in statements)
    return syntax.always_leaves(statements) and not callee.index.returns and not is_stub


def _is_cached(callee: Scope) -> bool:
    return any(name_suggests("cache", syntax.last_name(syntax.callee_of(one))) for one in callee.function.decorators)
