"""The control-flow graph of a cycle: where it asks the model, waits, fails, and changes what it tests."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial
from typing import Protocol

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds import detached, errors, receivers, work_lists
from flake8_agentcap.analysis.bounds.inlining import MAX_NODES, WAITS, Inliner, Interest
from flake8_agentcap.frontend import SHRINKS
from flake8_agentcap.semantic import call_graph, roles, summaries, syntax
from flake8_agentcap.semantic.control_flow.emitter import Activation
from flake8_agentcap.semantic.control_flow.expressions import WEAK
from flake8_agentcap.semantic.control_flow.graph import Kind, Node, reachable
from flake8_agentcap.semantic.control_flow.terms import (
    ANY,
    SIZE,
    UNKNOWN,
    Computed,
    Constant,
    Operation,
    Origin,
    Place,
    Read,
    Term,
)
from flake8_agentcap.semantic.inference import calls, expressions, members, operators, values, variables
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import BoundExpr, Value
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.semantic.summaries import Effect, Summary

GUESS, RETURNS, YIELDS = "a helper may set it", "a recursive call has returned", "its reader gets an element"
_READ_TO_THE_END = frozenset({"list", "tuple", "set", "sorted", "sum", "join", "extend", "from", "fromAsync"})
_ORIGINS = {"clock": Origin.CLOCK, "own": Origin.OWN, "asks": Origin.PERSON, "waits": Origin.PERSON}


class Asked(Protocol):
    @property
    def expr(self) -> BoundExpr: ...

    @property
    def is_run(self) -> bool: ...
    @property
    def lasts(self) -> bool: ...


class CycleBuilder(Inliner):
    iterations_per_turn = 1  # a stream yields many messages for each turn
    errors_are_real = False  # a way through a handler is taken to happen, whatever raises
    tells_origins = True  # else all that the cycle works out is taken for the model's
    around: ir.Node | None = None  # the loop; None where an iteration starts with the function

    def __init__(self, frame: Frame, interest: Interest | None) -> None:
        super().__init__(frame, interest)
        self.moved: set[str] = set()
        self._asked = 0
        self._agents: set[Place | None] = set()  # the objects that it runs
        self._stores_in = cache(self._stores_of)
        self._own_setters = cache(partial(receivers.own_setters, self.program))

    def build(self) -> None:
        raise NotImplementedError

    def ask_at(self, call: ir.Call) -> Asked | None:
        return None

    def is_a_request(self, call: ir.Call) -> bool:
        """Whether `ask_at` has an answer, which may be slow to work out."""
        return self.ask_at(call) is not None

    def initial(self, place: Place) -> Value:
        """What the place holds before the first iteration."""
        frame, keys = self.home, place.path
        scope = place.root.home
        if not isinstance(scope, Scope) or not place.root.name:
            return values.NOTHING
        frame.context.renew()
        name, home = (
            place.root.name,
            frame if frame.scope.declaring(place.root.name) is scope else frame.context.frame(scope),
        )
        if keys and name == scope.function.receiver:
            name, keys = f"{name}.{keys[0]}", keys[1:]
        value = variables.before(name, self.around if home is frame else None, home)
        for key in keys:
            value = members.get(value, key) if key != SIZE else _size_of(value)
        return value

    def call(self, call: ir.Call, into: Place | None) -> Term | None:
        if self.end is None or not any(syntax.needed_by(call)):
            return self._sure_call(call, into)
        choice, after = self.emit(Node(Kind.CHOICE)), Node()
        made, term = self.emit(Node()), self._sure_call(call, into)
        self.resume(after)
        # Whether it can be skipped is slow to work out, and matters only if it may be part of a guard.
        ahead = reachable([made], lambda node: not _may_guard(node))
        if after not in ahead or any(map(_may_guard, ahead)):
            needed = (expressions.evaluate(one, self.frame) for one in syntax.needed_by(call))
            if any(operators.is_nullish(value) is not False for value in needed):
                choice.next.append(Node(Kind.DOUBT, note=errors.SKIPPED, next=[after]))
        return term

    def _sure_call(self, call: ir.Call, into: Place | None) -> Term | None:
        frame, ask = self.frame, self.ask_at(call)
        found = roles.resolved(call, frame)
        role: str | None = found.role
        callees, result = found.functions, into or self.temporary(call)
        are_helpers = bool(callees) and (ask is None or ask.expr.node is not call)
        if callees and not any(map(self.must_inline, callees)) and detached.is_detached(call, callees, frame):
            self._doubt_detached(call, callees)
        elif (
            are_helpers
            and self._is_worth_inlining(call, callees, result, asks=ask is not None)
            and (entered := self.entered(call))
        ):
            if isinstance(call.callee, ir.Member) and self.object_at(call.callee.owner) is None:
                self.term(call.callee.owner)
            asked = self._asked
            self.either(*(partial(self.enter, callee, call, result) for callee in entered))
            if ask is not None and self._asked == asked:  # it does so in a thread or a callback
                self.ask(call, ask, ())
                self.store(result, Computed(Origin.MODEL), call)
            return None if into else Read(result)
        is_method = isinstance(call.callee, ir.Member) and call.callee.name is not None
        receiver = self.term(call.callee.owner if is_method and isinstance(call.callee, ir.Member) else call.callee)
        given = tuple(self.term(item.value) for item in call.items)
        if role == "runs_argument":
            role = roles.handed_role(call, frame) or self._run_handed(call, result)
            role = "may_wait" if role in roles.WAITS and detached.runs_later(call, frame) else role
            if role is None:
                return Computed(Origin.MODEL if ask else Origin.PURE, (*given, Read(result.at("handed"))))
        handed = [frame.scope.index.inner[item.value] for item in call.items if isinstance(item.value, ir.Function)]
        summary = self._summary([*callees, *handed])
        if ask is not None:
            self.ask(call, ask, given)
        elif role is not None:
            if role in roles.WAITS:
                errors.may_give_up(self)
                role = detached.role_here(role, call, frame)
            if role in ("asks", "waits") and self.tells_origins and calls.has_trait(call, frame, "may_be_empty"):
                self.either(partial(self._read_on, call, role, result), partial(self._read_past_the_end, call, result))
                return None if into else Read(result)
            if role == "pure" and (source := work_lists.source_of(self, call)) is not None:
                work_lists.take(self, call, source, result)
                return None if into else Read(result)
            self.act(call, role, given)
        self._apply(call, summary)
        if ask is None and _is_one_of_many_tests(call, is_handed_some=bool(handed)) and summary.tests_a_limit():
            self.doubt(f"`{syntax.spelled(call)}` may end it", call)
        if self._hands_a_count_to_a_callback(call, given):
            self.doubt(f"`{syntax.spelled(call)}` may end it", call)
        is_run = (self.errors_are_real and role not in ("pure", "clock", "exits")) or (
            None if ask is None else ask.is_run
        )
        errors.may_fail(self, call, is_run, role, summary, (receiver, *given))
        made = Computed(self.origin(role, self._origin(call, ask, role, summary)), (receiver, *given), self.bound(call))
        if into is not None or not callees or not isinstance(syntax.consumer(call), ir.Operation):
            return made
        self.store(result, made, call)  # so that the next pass sees whether a test reads it
        return Read(result)

    def term(self, node: ir.Node) -> Term:
        """A field of a helper's result is a place, so that the next pass sees whether a test reads it."""
        made = syntax.without_await(node.owner) if isinstance(node, ir.Member) and node.name else None
        if self.interest is None or not isinstance(made, ir.Call) or self.place_of(node) is not None:
            return super().term(node)
        if self.is_a_request(made) or not roles.resolved(made, self.frame).functions:
            return super().term(node)
        self.assign(self.temporary(made), made)
        return Read(self.temporary(made).at(SIZE if syntax.measured(node) else syntax.last_name(node)))

    def _hands_a_count_to_a_callback(self, call: ir.Call, given: tuple[Term, ...]) -> bool:
        """As `if should_retry(reply, attempt)` does, where the caller says what that is."""
        counts = self.interest.moved if self.interest else ()
        if not any(isinstance(one, Read) and not one.place.is_size and one.place.name in counts for one in given):
            return False
        is_handed_in = any(one.name == syntax.dotted(call.callee) for one in self.frame.scope.function.parameters)
        return is_handed_in and not syntax.is_discarded(call)

    def _read_on(self, call: ir.Call, role: str, result: Place) -> None:
        self.act(call, role, ())
        self.store(result, Computed(Origin.PERSON, expr=self.bound(call)), call)

    def _read_past_the_end(self, call: ir.Call, result: Place) -> None:
        self.doubt(f"`{syntax.spelled(call)}` may return with no input", call)
        self.store(result, Constant(""), call)

    def _doubt_detached(self, call: ir.Call, callees: Sequence[Scope]) -> None:
        """What runs beside the cycle may still be awaited later, and a handler may pass its error on."""
        summary = self._summary(callees)
        is_kept = not syntax.is_discarded(call) and not isinstance(call.parent, ir.If | ir.Loop | ir.Operation)
        may_end_it = (is_kept or detached.is_caught(call)) and summary.enforced()
        if may_end_it or (is_kept and (not summary.isdisjoint(WAITS) or any(map(_counts, callees)))):
            self.doubt(f"`{syntax.spelled(call)}` may wait for input, or end it", call)

    def ask(self, call: ir.Call, ask: Asked, given: tuple[Term, ...]) -> None:
        self._asked += 1
        if ask.expr.node is call and isinstance(call.callee, ir.Member):
            self._agents.add(self.object_at(call.callee.owner))
        if ask.lasts:
            self.doubt("the run's own cap goes on counting when it is resumed", call)
        self.emit(Node(Kind.ASK, self.bound(call), Computed(Origin.PURE, given)))

    def _run_handed(self, call: ir.Call, result: Place) -> str | None:
        """The role that is left, if the call does more than run the functions that it is handed."""
        handed = [
            entered for one in call_graph.handed_functions(call, self.frame) if (entered := calls.enter(one, None))
        ]
        functions = [one.scope for one in handed]
        summary = self._summary(functions)
        is_needed = any(map(self.must_inline, functions))
        if not is_needed and any(self._may_wait([one], summary) for one in functions):
            is_early = syntax.last_name(call.callee) == "Promise" and detached.may_settle_early(call, functions[0])
            if is_early or detached.runs_later(call, self.frame):
                return "may_wait"
            is_needed = True
        if is_needed and self.can_inline(functions):
            for one in handed:
                self.enter(one, None, result.at("handed"))
            return None
        is_promise = syntax.last_name(call.callee) == "Promise" and self.ask_at(call) is None
        made = (roles.resolved(inner, one) for one in handed for inner in one.scope.index.calls)
        # By a timer or a child process.
        settles_itself = any(one.role in ("runs_argument", "own") and not one.is_unknown for one in made)
        if is_promise and handed and not settles_itself and syntax.consumer(call) is not call.parent:
            return "may_wait"
        return "outside" if Effect("outside") in summary else "pure"

    def act(self, call: ir.Call, role: str, given: tuple[Term, ...]) -> None:
        owner = self.object_at(call.callee.owner) if isinstance(call.callee, ir.Member) else None
        method = syntax.last_name(call.callee)
        if role in ("asks", "waits"):
            self.emit(Node(Kind.WAIT, self.bound(call), place=owner if role == "waits" else None))
        elif role == "exits":
            errors.exit_by(self, call)
        elif role == "stops":
            self.raise_in_time(call, "guard")
        elif role == "may_wait" and roles.brings_no_work(
            call, self.frame.scope, None if self.active.caller else self.around
        ):
            pass
        elif role in ("may_ask", "may_wait", "may_stop") and not (method in SHRINKS and owner is not None):
            what = "end it" if role == "may_stop" else "wait for input"
            self.emit(Node(Kind.DOUBT, self.bound(call), place=owner, note=f"`{syntax.spelled(call)}` may {what}"))
        if method in ("set", "reset") and given and (variable := self.context_variable(call, method)):
            self.store(variable, given[0] if method == "set" else Computed(Origin.OWN), call)
        self.change_collection(call, given)

    def raise_in_time(self, at: ir.Node, note: str) -> None:
        """From some moment on, the way leads to a handler or out."""
        self.test(Computed(Origin.CLOCK, expr=self.bound(at)), at, raises := Node(), more := Node(), note)
        self.end = raises
        errors.throw(self)
        self.end = more

    def _apply(self, call: ir.Call, summary: Summary) -> None:
        """What a helper that is not inlined may do to the places that are tested."""
        self.effects |= summary
        if not summary.isdisjoint(Effect(role) for role in roles.WAITS) and self.size >= MAX_NODES:
            self.doubt("following its helpers is past the limit of work", call)
        handed = [self.object_at(item.value) for item in call.items] if summaries.CHANGES_ARGUMENT in summary else []
        within = [p for one in handed if one for p in self._tested.get(one.root, ()) if one != p and one.holds(p)]
        stores = self._stores_in(summary)
        homes = {active.key for active in self.active.chain()}
        for place in dict.fromkeys([*within, *stores]):
            kinds, is_handed = stores.get(place, []), place in within
            if isinstance(place.root.home, tuple) and place.root.home not in homes and not is_handed:
                continue  # that helper is not running
            if "sets" in kinds and not is_handed and self._spares(place, call, summary):
                kinds = [what for what in kinds if what != "sets"]
                if not kinds:
                    continue
            if "sets" in kinds or (is_handed and not place.is_size):
                self.store(place, Computed(Origin.OWN), call, GUESS)
            else:
                for operator in ("-" if what == "lowers" else "+" for what in kinds or ["raises"]):
                    self.store(place, Operation(operator, (Read(place), Constant(1))), call, WEAK)

    def _spares(self, place: Place, call: ir.Call, summary: Summary) -> bool:
        """Whether the call sets a counter of that name only in objects that are newer than the place's."""
        if len(place.path) != 1 or isinstance(place.root.home, tuple) or summaries.CUT_SHORT in summary:
            return False
        if self.interest is None or place.name not in self.interest.counted:
            return False
        if (setters := self._own_setters(summary, place.name)) is None:
            return False
        is_direct = not setters.isdisjoint(roles.resolved(call, self.frame).functions)
        return not is_direct or receivers.is_on_a_new_object(call, self.frame, self.around, self.home)

    def _stores_of(self, summary: Summary) -> dict[Place, list[str]]:
        if summaries.CUT_SHORT in summary:
            return {place: ["sets"] for place in self._shared}
        found: dict[Place, list[str]] = {}
        for effect in summary.among(self._stores_of_interest):
            for place in self._stores_of_interest[effect]:
                found.setdefault(place, []).append(effect.what)
        return found

    def origin(self, role: str | None, usual: Origin) -> Origin:
        return usual

    def _origin(self, call: ir.Call, ask: Asked | None, role: str | None, summary: Summary) -> Origin:
        if ask is not None:
            return Origin.MODEL
        if role is None:
            return Origin.FUNCTION if self.interest is None or Effect("outside") in summary else Origin.OWN
        if role in ("pure", "parses"):
            return Origin.PURE
        owner = self.object_at(call.callee.owner) if isinstance(call.callee, ir.Member) else None
        if role == "outside" and owner is not None and owner in self._agents:
            return Origin.OWN
        is_looked_up = not isinstance(call.callee, ir.Member) or call.callee.name is None
        if role == "outside" and (is_looked_up or self._is_defined(call)):
            return Origin.FUNCTION
        return _ORIGINS.get(role, Origin.METHOD)

    def _is_defined(self, call: ir.Call) -> bool:
        """Whether a callee that does not resolve has the name of one of the project's methods."""
        is_unknown = roles.resolved(call, self.frame).is_unknown
        return is_unknown and self.interest is not None and call_graph.may_be_a_method(self.program, call)

    def converted(self, call: ir.Call) -> Term:
        term = super().converted(call)
        errors.may_fail(self, call, None, roles.role_of(call, self.frame), Summary(), (term,))
        return term

    def on_yield(self, node: ir.Operation, given: tuple[Term, ...]) -> Term:
        if self.active.caller is None:
            self.emit(Node(note=YIELDS))
        if self.active.result is not None:
            self.store(self.active.result.at(ANY), Computed(Origin.PURE, given), node)
        if isinstance(node.parent, ir.Assign) and not any(isinstance(part, ir.Call) for part in node.operands):
            self.emit(Node(Kind.WAIT, self.bound(node)))
        if _may_be_left(self.active):
            self.either(lambda: None, self._abandon)
        return UNKNOWN

    def _abandon(self) -> None:
        self.doubt("it may leave a generator before its end")
        self.leave(self.depth_of(self.active), self.active.end)

    def test(self, term: Term, at: ir.Node, true: Node, false: Node, note: str = "") -> None:
        if (failed := errors.shows_failed_request(at)) is not None:
            marked = Node(Kind.MARK, note=errors.TRANSPORT, next=[true if failed else false])
            true, false = (marked, false) if failed else (true, marked)
        super().test(term, at, true, false, note)

    def store(self, place: Place, term: Term, at: ir.Node | None = None, note: str = "") -> None:
        if (
            isinstance(term, Operation)
            and term.operator in ("+", "-")
            and not (note == WEAK and isinstance(at, ir.Assign))
        ):
            self.moved.add(place.name)
        super().store(place, term, at, note)


def _is_one_of_many_tests(call: ir.Call, *, is_handed_some: bool) -> bool:
    """As in `any(rule.stops() for rule in rules)` and `rules.some((rule) => rule.stops())`, which are not inlined."""
    chain = (call, *syntax.ancestors(call))
    test = next((at for at, node in enumerate(chain) if getattr(node.parent, "test", None) is node), None)
    return test is not None and (is_handed_some or any(isinstance(node, ir.Loop) for node in chain[: test + 1]))


def _may_guard(node: Node) -> bool:
    is_a_test = node.kind is Kind.TEST and node.note != errors.FAILS
    return (
        is_a_test or node.kind in (Kind.WAIT, Kind.EXIT) or (node.kind is Kind.STORE and node.note not in (GUESS, WEAK))
    )


def _counts(helper: Scope) -> bool:
    """Whether it steps something that lasts, and compares that."""
    effects = set(summaries.own_effects(helper))
    return any(Effect("compares", name) in effects for what, name in effects if what == "steps")


def _may_be_left(generator: Activation) -> bool:
    """Whether the cycle may go on while a generator whose reader is not in the graph stands at a `yield`."""
    if generator.caller is None or generator.frame.invocation is None:
        return False
    taker = syntax.consumer(generator.frame.invocation.call)
    if isinstance(taker, ir.Return) or getattr(taker, "operator", "") == "yield from":
        return _may_be_left(generator.caller)
    if isinstance(taker, ir.Item) and isinstance(taker.parent, ir.Call):
        return syntax.last_name(taker.parent.callee) not in _READ_TO_THE_END
    is_entered = taker is not None and ir.With in (type(taker), type(taker.parent))
    return not is_entered and not getattr(taker, "spread", "")


def _size_of(value: Value) -> Value:
    return values.Const(len(value.items)) if isinstance(value, values.Items) and value.exact else values.NOTHING
