"""Builds the graph of some statements. A subclass says what each call does, and which to inline."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from flake8_agentcap import ir
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.control_flow import records
from flake8_agentcap.semantic.control_flow.emitter import Activation, Region, catches_all, caught_names
from flake8_agentcap.semantic.control_flow.expressions import WEAK
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.loops import Loops
from flake8_agentcap.semantic.control_flow.terms import (
    ANY,
    UNKNOWN,
    Computed,
    Constant,
    Operation,
    Origin,
    Place,
    Term,
    Truth,
)
from flake8_agentcap.semantic.inference import arguments, calls, classes, expressions, values
from flake8_agentcap.semantic.inference.context import Frame

CAUGHT = "an error is caught"  # a note on nodes
Aliases = dict[str, Place] | None
_ASSERTS = ("assert", "assert.ok", "invariant")  # Node's, and the packages of that name


class Builder(Loops):
    def statement(self, node: ir.Node) -> None:
        match node:
            case ir.Assign():
                self._assignment(node)
            case ir.If():
                self._if(node)
            case ir.Loop():
                self.loop(node)
            case ir.Block():
                with self.within(Region(node, after := Node())):
                    self.block(node.body)
                self.resume(after)
            case ir.Jump():
                region = self.regions[depth] if (depth := self.depth_of(node.target)) >= 0 else None
                self.leave(depth, (region and (region.again if node.repeats else region.after)) or self.exit)
            case ir.Return():
                self.give(node.value, node)
                self.leave(self.depth_of(self.active), self.active.end)
            case ir.Raise():
                self._raise(node)
            case ir.Try():
                self._try(node)
            case ir.With():
                self._with(node)
            case ir.Call() if (change := records.changed_by(node, self.frame)) and (held := self.object_at(change[0])):
                self.assign(held, change[1], node)
            case ir.Call() if (owner := records.given_any_field(node)) and (held := self.object_at(owner)):
                self.store(held.at(ANY), self.term(node), node)
            case ir.Call(items=[test, *_]) if syntax.spelled(node.callee) in _ASSERTS and not calls.entered(
                node, self.frame
            ):
                self.branch(test.value, holds := Node(), fails := Node())
                self.end = fails
                self._raise(ir.Raise(node.line, node.column, None))
                self.end = holds
            case _:
                term = self.term(node)
                if (whole := _comprehension_of(node)) is not None:
                    chosen_by = self.reads_in(ir.walk(node.parent.test)) if isinstance(node.parent, ir.If) else ()
                    term = Computed(Origin.PURE, (term, *chosen_by)) if chosen_by else term
                    self.store(self.temporary(whole).at(ANY), term, node)

    def give(self, value: ir.Node | None, at: ir.Node | None) -> None:
        """The function's result."""
        value = value and self.stream(value)
        if self.active.result is None:
            self.term(value) if value is not None else None
        elif value is None:
            self.store(self.active.result, Constant(None), at)
        elif _is_a_tuple(value) and self.active.is_unpacked:
            self.assign(self.active.result, records.literal(value, _by_position(value)), value)
        else:
            self.assign(self.active.result, value)

    def _assignment(self, node: ir.Assign) -> None:
        if node.value is None or isinstance(node.value, ir.Import):
            return
        if isinstance(node.target, ir.Name) and self.stream(node.target) is not node.target:
            return
        place = self.place_of(node.target)
        if (
            isinstance(node.target, ir.ListOf)
            and isinstance(node.value, ir.ListOf)
            and _are_pairs(node.target, node.value)
        ):
            for target, value in zip(node.target.items, node.value.items, strict=True):
                self._assignment(ir.Assign(target.line, target.column, target.value, value.value))
        elif place is None:
            whole = self.place_of(node.value)
            if whole is None:
                self.assign(whole := self.temporary(node), node.value)
            is_positional = _is_a_tuple(node.target) and isinstance(syntax.without_await(node.value), ir.Call)
            self.bind(records.literal(node, _by_position(node.target)) if is_positional else node.target, whole)
        elif node.operator in ("and", "or", "??") or (node.operator == "|" and isinstance(node.value, ir.Record)):
            self.assign(place, ir.Operation(node.line, node.column, node.operator, [node.target, node.value]), node)
        elif node.operator == "+" and isinstance(node.value, ir.ListOf | ir.Loop):
            self.store(place.at(ANY), self.term(node.value), node)
            self.resize(node.target, "+", node, "" if syntax.has_element(node.value) else WEAK)
        elif node.operator == "-" and isinstance(node.value, ir.ListOf):  # from a set
            self.resize(node.target, "-", node, WEAK)
        elif node.operator:
            self.store(place, Operation(node.operator, (self.read(node.target, place), self.term(node.value))), node)
        else:
            self.assign(place, node.value, node)
            if isinstance(node.target, ir.Member) and not self.frame.scope.is_receiver(node.target.owner):
                self._stored_into(node.target, node)

    def _stored_into(self, member: ir.Member, at: ir.Node) -> None:
        self.added_key(member.owner, at)
        if getattr(member.key, "operator", "") == "slice":  # it may be given fewer
            self.resize(member.owner, "-", at, WEAK)
        elif isinstance(member.key, ir.Call | ir.Member) and self.place_of(member.key) is None:
            self.term(member.key)

    def added_key(self, owner: ir.Node, at: ir.Node) -> None:
        self.resize(owner, "+", at, WEAK)

    def _if(self, node: ir.If) -> None:
        true, false, after = Node(), Node(), Node()
        self.branch(node.test, true, false)
        for label, body in ((true, node.body), (false, node.otherwise)):
            self.end = label
            self.block(body)
            self.goto(after)
        self.end = after

    def _raise(self, node: ir.Raise) -> None:
        if node.value is not None:
            self.term(node.value)
        kinds = self._kinds_of(node)
        for depth, handler, label in self.catchers():
            is_caught = kinds is not None and not kinds.isdisjoint(caught_names(handler))
            if is_caught or (catches_all(handler) and not (kinds and kinds & {"SystemExit", "KeyboardInterrupt"})):
                self.leave(depth, label)
                return
            if kinds is None:
                self.either(partial(self._may_be_caught, depth, label), lambda: None)
        self.leave(-1, Node(Kind.ERROR, self.bound(node)) if self.active.caller is None else self.error)

    def _may_be_caught(self, depth: int, label: Node) -> None:
        self.doubt("a handler may catch what is raised")
        self.leave(depth, label)

    def _kinds_of(self, node: ir.Raise) -> set[str] | None:
        """The names of the error's class and of its bases; None where it is raised again."""
        made = node.value and syntax.callee_of(node.value)
        roots = values.roots(expressions.evaluate(made, self.frame)) if made else []
        names: set[str] = set()
        for root in roots:
            own, outside = classes.lineage(root) if isinstance(root, values.ClassValue) else ([], [])
            bases = [root, *outside]
            names |= {kind.node.name for kind in own}
            names |= {base.name.rpartition(".")[2] for base in bases if isinstance(base, values.External)}
        return names or None

    def _with(self, node: ir.With) -> None:
        """`with suppress(Error)` is a `try` whose handler does nothing."""
        self.block(node.contexts)
        held = [one.value or one if isinstance(one, ir.Assign) else one for one in node.contexts]
        named, prefix = list(filter(syntax.dotted, held)), "__a" if node.is_async else "__"
        self.block([call for one in named if (call := self.implied(one, f"{prefix}enter__"))])
        given = (
            one for one in node.contexts if isinstance(one, ir.Call) and syntax.last_name(one.callee) == "suppress"
        )
        if kinds := [item.value for call in given for item in call.items]:
            handler = ir.Handler(node.line, node.column, kinds, None, [])
            self._try(ir.Try(node.line, node.column, node.body, [handler], [], []))
        else:
            self.behind([handler for one in held for handler in self.handlers_of(one)], partial(self.block, node.body))
        self.block([call for one in named if (call := self.implied(one, f"{prefix}exit__"))])

    def handlers_of(self, manager: ir.Node) -> list[ir.Handler]:
        """Those by which a context manager may swallow an error."""
        return []

    def behind(self, handlers: list[ir.Handler], emit: Callable[[], None]) -> None:
        """For code that runs within a manager's or a decorator's `try`."""
        if not handlers:
            return emit()
        caught, after = Node(), Node()
        with self.within(Region(handlers[0], handlers=[(handler, caught) for handler in handlers])):
            emit()
        self.goto(after)
        self.end = caught
        self.doubt("a wrapper may swallow the error that would end it")
        return self.resume(after)

    def _try(self, node: ir.Try) -> None:
        activation, after = self.active, Node()

        def cleanup() -> None:
            with self.running(activation):
                self.block(node.final)

        labels = [(handler, Node(Kind.MARK, self.bound(handler), note=CAUGHT)) for handler in node.handlers]
        with self.within(Region(node, cleanup=cleanup if node.final else None)):
            with self.within(Region(node, handlers=labels)):
                self.block(node.body)
            self.block(node.otherwise)
            for handler, label in labels:
                self.goto(after)
                self.end = label
                if handler.name is not None:
                    self.store(self.variable(handler.name), Computed(Origin.OUTSIDE, truth=Truth.TRUE), handler)
                self.block(handler.body)
        self.resume(after)
        cleanup()

    def inline(self, callee: Frame, call: ir.Call | None, result: Place | None, given: Aliases = None) -> None:
        """`given` has the places that parameters stand for, where no call says so."""
        function = callee.scope.function
        key = hash(self.active.key), call, callee.scope  # a chain of tuples would be slow to hash
        activation = Activation(callee, key, self.active, result, aliases=given or {})
        activation.reader = self.readers.get(result) if result and callee.scope.index.yields else None
        taker = None if call is None else syntax.consumer(call)
        activation.is_unpacked = isinstance(taker, ir.Assign) and _is_a_tuple(taker.target)
        if call is not None:
            self.pass_arguments(call, activation)
        self.resume(activation.start)
        with self.running(activation), self.within(Region(activation, activation.end)):
            self.block(callee.scope.body.statements)
            self.give(None, function)
        self.resume(activation.end)
        if activation.reader is not None:
            self.leave(activation.reader.depth, activation.reader.after)

    def _is_on_a_new_object(self, call: ir.Call) -> bool:
        made = call.callee.owner if isinstance(call.callee, ir.Member) else None
        targets = calls.targets(made, self.frame) if isinstance(made, ir.Call) else ()
        return any(isinstance(target, values.ClassValue) for target, _ in targets)

    def _may_be_replaced(self, argument: ir.Node) -> bool:
        """By a generator's reader, while the generator still has the old value."""
        events = self.frame.scope.index.events.get(syntax.dotted(argument), ())
        roots = values.roots(expressions.evaluate(argument, self.frame))
        is_plain = any(isinstance(root, values.Const) and not values.is_null(root) for root in roots)
        return is_plain or any(event.rebinds and event.node.order > argument.order for event in events)

    def pass_arguments(self, call: ir.Call, activation: Activation, *, copies: bool = False) -> None:
        scope = activation.frame.scope
        function, own = scope.function, activation.place
        owner = self.object_at(call.callee.owner) if isinstance(call.callee, ir.Member) else self.object_at(call.callee)
        is_bound = function.name not in (syntax.last_name(call.callee), "__call__", classes.INITIALISER)
        if function.receiver is not None and owner is not None and not copies and not (is_bound and _is_a_value(call)):
            activation.aliases[function.receiver] = owner
        elif function.receiver is not None and not copies and self._is_on_a_new_object(call):
            self.store(own(function.receiver), Computed(Origin.PURE, truth=Truth.TRUE), call)
        named = {arguments.parameter_for(item, call, function): item.value for item in call.items}
        others = [item for item in call.items if not arguments.parameter_for(item, call, function)]
        keywords = next((one.name for one in function.parameters if one.spread == "**"), None)
        if keywords is not None and others and all(item.name or item.spread == "**" for item in others):
            named[keywords], others = records.literal(call, others), []
        spread = tuple(self.term(item.value) for item in others)
        staged = []
        for parameter in function.parameters:
            value, name = named.get(parameter.name), parameter.name
            place = None if value is None else self.object_at(value)
            is_rebound = any(e.kind == "assign" and not e.path for e in scope.index.events.get(name, ()))
            if place is not None and copies and place == own(name):
                continue
            is_rebound |= activation.reader is not None and value is not None and self._may_be_replaced(value)
            if place is not None and not is_rebound and not copies:
                activation.aliases[name] = place
            elif value is not None and copies:
                staged.append((own(name), value))
            elif value is not None:
                self.assign(own(name), value)
            elif spread:
                self.store(own(name), Computed(Origin.PURE, spread), call)
            else:
                self.store(own(name), _default_of(parameter, activation.frame), call)
        for place, value in staged:
            self.assign(place, value)


def _is_a_value(call: ir.Call) -> bool:
    """Whether the callee is taken from a variable or a table, which is then not the object that it runs on."""
    return not isinstance(call.callee, ir.Member) or (
        call.callee.name is None and syntax.dotted(call.callee.owner) != "this"
    )


def _is_a_tuple(node: ir.Node) -> bool:
    return isinstance(node, ir.ListOf) and bool(node.items) and not any(item.spread for item in node.items)


def _by_position(node: ir.Node) -> Iterator[ir.Item]:
    items = enumerate(node.items if isinstance(node, ir.ListOf) else ())
    return (ir.Item(item.line, item.column, item.value, f"#{position}") for position, item in items)


def _are_pairs(targets: ir.ListOf, given: ir.ListOf) -> bool:
    """Whether `a, b = x, y` can be done one after the other."""
    names = [syntax.dotted(item.value) for item in targets.items]
    is_plain = len(names) == len(given.items) and not any(item.spread for item in (*targets.items, *given.items))
    return is_plain and not any(syntax.mentions(item, set(names[:at])) for at, item in enumerate(given.items))


def _default_of(parameter: ir.Parameter, callee: Frame) -> Term:
    if parameter.default is None or callee.outer is None:
        return UNKNOWN if parameter.spread else Constant(ir.UNDEFINED)
    value = expressions.evaluate(parameter.default, callee.outer)
    return Constant(value.value) if isinstance(value, values.Const) else UNKNOWN


def _comprehension_of(element: ir.Node) -> ir.Node | None:
    outer = element
    while isinstance(outer.parent, ir.Loop | ir.If) and outer in outer.parent.body:
        outer = outer.parent
        if isinstance(outer, ir.Loop) and isinstance(outer.parent, ir.Assign | ir.Item | ir.Return | ir.Operation):
            return outer
    return None
