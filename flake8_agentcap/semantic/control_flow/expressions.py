"""Expressions as terms, and tests as branches. A truth value that is kept becomes a branch too, so that flags show."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial, reduce

from flake8_agentcap import ir
from flake8_agentcap.frontend import GROWS, SHRINKS
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.control_flow import records
from flake8_agentcap.semantic.control_flow.emitter import Emitter
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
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
    Truth,
    Variable,
    places,
)
from flake8_agentcap.semantic.inference import classes, expressions, values

_TESTS = syntax.COMPARISONS | {"not", "in", "not in", "nullish", "instanceof"}
_CONVERSIONS = ("int", "float", "Number")
_TRUTHS = ("bool", "Boolean")
_MAY_ADD_NOTHING = frozenset({"extend", "extendleft", "add"})
WEAK = "it may add nothing"


class Expressions(Emitter):
    def call(self, call: ir.Call, into: Place | None) -> Term | None:
        """Its value; None if that has been stored `into` the place."""
        raise NotImplementedError

    def statement(self, node: ir.Node) -> None:
        raise NotImplementedError

    def hand_out(self, node: ir.Operation) -> Term:
        """A `yield`, and its value."""
        raise NotImplementedError

    def implied(self, subject: ir.Node, *methods: str) -> ir.Call | None:
        """The call that the language makes, where the subject's class has one of those special methods."""
        return None

    def read(self, node: ir.Node, place: Place) -> Term:
        return Read(place, self.bound(node))

    def variable(self, name: str) -> Place:
        scope = self.frame.scope
        home = scope.declaring(name)
        if name == "super":
            return self.variable(scope.function.receiver or "this")
        for activation in self.active.chain():
            if activation.frame.scope is home:
                return activation.place(name)
        events = home.index.events.get(name, ()) if home else ()
        if len(events) == 1 and isinstance(source := events[0].value, ir.Import) and source.name:
            path = self.frame.context.program.project.resolve(source.module, scope.path)
            if path and (exporter := self.frame.context.program.scope(path)):
                return Place(Variable(source.name, exporter))
        return Place(Variable(name, home))

    def place_of(self, node: ir.Node) -> Place | None:
        node = syntax.without_await(node)
        if (sized := syntax.measured(node)) is not None:
            return (owner := self.object_at(sized)) and owner.at(SIZE)
        if isinstance(node, ir.Name):
            return self.variable(node.id)
        if isinstance(node, ir.Member) and (owner := self.object_at(node.owner)) is not None:
            key = node.key
            is_named = isinstance(key, ir.Name | ir.Member) and node.name is None
            name = values.text(expressions.evaluate(key, self.frame)) if key and is_named else node.name
            if not name and key is not None:
                known = key.value if isinstance(key, ir.Literal) else self.place_of(key) or key
                self.keys.setdefault(owner, set()).add(known)
            return owner.at(name or ANY)
        if (entry := syntax.looked_up(node)) is not None and (owner := self.object_at(entry[0])) is not None:
            return owner.at(entry[1])
        if (variable := self.context_variable(node, "get")) is not None:
            return variable
        return None

    def context_variable(self, call: ir.Node, method: str) -> Place | None:
        """The value of the `ContextVar` on which the node calls that method."""
        if not isinstance(call, ir.Call) or not isinstance(callee := call.callee, ir.Member) or callee.name != method:
            return None
        if (
            not isinstance(callee.owner, ir.Name)
            or self.frame.scope.declaring(callee.owner.id) is not self.frame.scope.top
        ):
            return None
        made = values.sole(expressions.evaluate(callee.owner, self.frame))
        is_one = isinstance(made, values.External) and made.name == "contextvars.ContextVar()"
        return self.variable(callee.owner.id).at("value") if is_one else None

    def object_at(self, node: ir.Node) -> Place | None:
        """Likewise, but a variable that is only another name for an object stands for that."""
        node = syntax.without_default(node)
        source = self.frame.scope.other_names.get(node.id) if isinstance(node, ir.Name) else None
        return self.object_at(source) if source is not None and source.order < node.order else self.place_of(node)

    def term(self, node: ir.Node) -> Term:
        node = syntax.without_await(node)
        if isinstance(node, ir.Literal):
            return Constant(node.value)
        if (sized := syntax.measured(node)) and syntax.dotted(sized) and (call := self.implied(sized, "__len__")):
            self.assign(self.temporary(node), call)
            return Read(self.temporary(node))
        if (place := self.place_of(node)) is not None:
            if isinstance(node, ir.Member) and node.key is not None and place.path[-1] == ANY:
                return Computed(Origin.PURE, (self.read(node, place), self.term(node.key)), self.bound(node))
            return self.read(node, place)
        if isinstance(node, ir.Call):
            if syntax.dotted(node.callee) in _CONVERSIONS and node.items:
                return self.converted(node)
            return self.call(node, None) or UNKNOWN
        if isinstance(node, ir.Assign):
            self.statement(node)
            return self.term(node.target) if isinstance(node.target, ir.Name | ir.Member) else UNKNOWN
        if isinstance(node, ir.Loop):
            self.statement(node)
            return Computed(Origin.PURE, (Read(self.temporary(node)),))
        if isinstance(node, ir.Operation):
            return self._operation(node)
        if isinstance(node, ir.Function) and syntax.handed_to(node, "filter", "find"):
            inner = self.frame.scope.index.inner[node]
            captured = (one for one in inner.nodes if isinstance(one, ir.Name) and one.id not in inner.body.locals)
            return Computed(Origin.PURE, self.reads_in(captured), truth=Truth.TRUE)
        if isinstance(node, ir.Function | ir.Class):
            return Constant(Truth.TRUE)
        operands = tuple(map(self.term, node.children()))
        return Computed(Origin.PURE, operands, self.bound(node), _truth_of(node, self.frame.scope.module))

    def reads_in(self, nodes: Iterable[ir.Node]) -> tuple[Term, ...]:
        """Of the function's own variables among them."""
        names = (one for one in nodes if isinstance(one, ir.Name) and not self.frame.scope.is_receiver(one))
        own = dict.fromkeys(one.id for one in names if one.id in self.frame.scope.body.locals)
        return tuple(Read(self.variable(name)) for name in own)

    def converted(self, call: ir.Call) -> Term:
        """`int(x)` is `x`, unless it raises, or rounds a sum."""
        given = self.term(call.items[0].value)
        rounds = isinstance(given, Operation) and syntax.dotted(call.callee) == "int"
        return Computed(Origin.PURE, (given,), self.bound(call)) if rounds else given

    def _operation(self, node: ir.Operation) -> Term:
        if (defaulted := syntax.without_default(node)) is not node and self.place_of(defaulted) is not None:
            return self.term(defaulted)
        if node.operator in _TESTS | {"and", "or", "??", "if", "default"}:
            self.assign(self.temporary(node), node)
            return Read(self.temporary(node))
        if node.operator in syntax.YIELDS:
            return self.hand_out(node)
        operands = tuple(map(self.term, node.operands))
        is_python = self.frame.scope.module.language == "python"  # JavaScript's `delete` leaves a length as it is
        if node.operator == "del" and is_python and isinstance(node.operands[0], ir.Member):
            key = node.operands[0].key
            ends = key.operands[:2] if isinstance(key, ir.Operation) and key.operator == "slice" else []
            is_sure = not ends or syntax.word(ends[1]) == "None" or self._is_at_least_one(ends[1])
            self.resize(node.operands[0].owner, "-", node, "" if is_sure else WEAK)
        if node.operator in ("+", "-", "*", "/", "//", "neg", "**"):
            return Operation(node.operator, operands)
        return Computed(Origin.PURE, operands, self.bound(node))

    def change_collection(self, call: ir.Call, given: tuple[Term, ...]) -> None:
        """What a library's call does to the elements and the size."""
        bound = self.frame.scope.other_names.get(syntax.dotted(call.callee))  # as after `add = queue.append`
        called = (bound.owner, bound.name) if isinstance(bound, ir.Member) else syntax.as_method(call)
        if called is None or (place := self.object_at(called[0])) is None:
            return
        collection, method = called
        replaces = method == "splice" and len(call.items) > 2
        if method in SHRINKS:
            may_miss = method in ("discard", "delete") or (method == "pop" and len(call.items) == 2)
            may_miss |= method == "splice" and not all(self._is_at_least_one(one.value) for one in call.items[1:2])
            self.resize(collection, "-", call, WEAK if may_miss else "")
        if method in GROWS or method in ("update", "set", "setdefault") or replaces:
            self.store(place.at(ANY), Computed(Origin.PURE, given), call)
            is_sure = method in GROWS - _MAY_ADD_NOTHING and any(not item.spread for item in call.items)
            is_sure |= method in GROWS and any(syntax.has_element(item.value) for item in call.items)
            self.resize(collection, "+", call, "" if is_sure and not self._has_a_largest_size(collection) else WEAK)

    def _is_at_least_one(self, amount: ir.Node) -> bool:
        """A batch's size is taken to be, if it is a setting. What a lap works out may be 0."""
        roots = values.roots(expressions.evaluate(amount, self.frame))
        numbers = [values.number(root) for root in roots if isinstance(root, values.Const)]
        if not all(one is not None and one >= 1 for one in numbers):
            return False
        if not (name := syntax.dotted(amount)):
            return len(numbers) == len(roots)
        scope, variable = self.frame.scope, name.partition(".")[0]
        events = (event for one in {name, variable} for event in scope.index.events.get(one, ()) if event.rebinds)
        is_of_a_lap = any(isinstance(around, ir.Loop) for event in events for around, _ in event.guards)
        is_a_helpers = self.active.caller is not None and variable in scope.body.locals - {scope.function.receiver}
        return len(numbers) == len(roots) or not (is_of_a_lap or is_a_helpers)

    def _has_a_largest_size(self, collection: ir.Node) -> bool:
        """As `deque(maxlen=20)` has."""
        if self.frame.scope.top.words.isdisjoint(("maxlen", "deque")):
            return False
        made = (one.invocation for one in classes.externals(expressions.evaluate(collection, self.frame)))
        return any(one and syntax.given_as(one.call.items, "maxlen", 1) for one in made)

    def resize(self, collection: ir.Node, operator: str, at: ir.Node, note: str = "") -> None:
        if (place := self.object_at(collection)) is not None:
            self.store_size(place, place, operator, at, note)

    def store_size(self, place: Place, source: Place, operator: str, at: ir.Node, note: str = "") -> None:
        """The size of the source, with one more or one fewer."""
        size = Read(source.at(SIZE))
        self.store(place.at(SIZE), Operation(operator, (size, Constant(1))) if operator else size, at, note)

    def assign(self, place: Place, node: ir.Node, at: ir.Node | None = None) -> None:
        node, at = syntax.without_await(node), at or node
        operator = node.operator if isinstance(node, ir.Operation) else ""
        is_plain = syntax.without_default(node) is not node and self.place_of(syntax.without_default(node)) is not None
        if (way := syntax.resized(node)) is not None and (source := self.object_at(way[0])) is not None:
            self.store(place.at(ANY), self.term(node), at)
            is_sure = way[2] if isinstance(way[2], bool) else self._is_at_least_one(way[2])
            self.store_size(place, source, way[1], at, "" if is_sure else WEAK)
        elif operator in _TESTS or (isinstance(node, ir.Call) and syntax.dotted(node.callee) in _TRUTHS and node.items):
            self._assign_truth(place, node, at)
        elif (record := records.made_by(node, self.frame)) is not None:
            self._assign_record(place, record, at)
        elif (
            isinstance(node, ir.Call) and self.place_of(node) is None and syntax.dotted(node.callee) not in _CONVERSIONS
        ):
            if (result := self.call(node, place)) is not None:
                self.store(place, result, at)
        elif operator in ("if", "and", "or", "??", "default") and not is_plain:
            assert isinstance(node, ir.Operation)
            self._assign_choice(place, node, at)
        elif isinstance(node, ir.Loop) and any(
            self.place_of(part) == place for part in ir.walk(node) if isinstance(part, ir.Name)
        ):
            self.store(place.at(ANY), self.term(node), at)  # a list that is regrouped
            self.store_size(place, place, "-", at, WEAK)
        else:
            self.store(place, self.term(node), at)

    def _assign_record(self, place: Place, record: ir.Record, at: ir.Node) -> None:
        """Its entries are stored one by one, but for those that a later spread may replace."""
        cut = max((position + 1 for position, item in enumerate(record.items) if item.spread), default=0)
        unnamed = [*record.items[:cut], *(item for item in record.items[cut:] if item.name is None)]
        base = self.object_at(unnamed[0].value) if len(unnamed) == 1 and unnamed[0].spread else None
        rest = tuple(self.term(item.value) for item in unnamed)
        named = [(item.name, self.term(item.value), item) for item in record.items[cut:] if item.name is not None]
        if base == place:
            self.store_size(place, place, "+", at, WEAK)
        elif base is not None and not any(place.holds(read) for _, term, _ in named for read in places(term)):
            self.store(place, Read(base), at)
            self.store_size(place, base, "+", at, WEAK)
        else:
            entries = ir.Record(record.line, record.column, record.items[cut:])
            truth = _truth_of(record, self.frame.scope.module)
            self.store(place, Computed(Origin.PURE, rest, self.bound(entries if cut else record), truth), at)
        for name, term, item in named:
            self.store(place.at(name), term, item)

    def _assign_truth(self, place: Place, test: ir.Node, at: ir.Node) -> None:
        true, false, after = Node(), Node(), Node()
        self.branch(test, true, false)
        for label, truth in ((true, True), (false, False)):
            self.end = label
            self.store(place, Constant(truth), at)
            self.goto(after)
        self.end = after

    def _assign_choice(self, place: Place, node: ir.Operation, at: ir.Node) -> None:
        first, *others = node.operands
        true, false, after = Node(), Node(), Node()
        if node.operator in ("??", "default"):
            self.assign(place, first, at)
            self.test(Operation("nullish", (Read(place, self.bound(first)),)), first, false, true)
        else:
            self.branch(first, true, false)
        for label, truth in ((true, True), (false, False)):
            self.end = label
            if node.operator == "if":
                self.assign(place, others[not truth], at)
            elif truth == (node.operator == "and"):
                self.assign(place, others[0], at)
            elif node.operator in ("and", "or"):
                kept = self.place_of(first)
                given = (self.read(first, kept),) if kept else (Read(self.temporary(first)),)
                value = Computed(Origin.PURE, given, None, Truth.TRUE if truth else Truth.FALSE)
                self.store(place, given[0] if isinstance(given[0], Constant) else value, at)
            self.goto(after)
        self.end = after

    def branch(self, node: ir.Node, true: Node, false: Node) -> None:
        node = syntax.without_await(node)
        operator = node.operator if isinstance(node, ir.Operation) else ""
        operands = node.children()
        if operator == "not":
            self.branch(operands[0], false, true)
        elif operator in ("and", "or"):
            middle = Node()
            self.branch(operands[0], *((middle, false) if operator == "and" else (true, middle)))
            self.end = middle
            self.branch(operands[1], true, false)
        elif isinstance(node, ir.Call) and syntax.dotted(node.callee) in _TRUTHS and node.items:
            self.branch(node.items[0].value, true, false)
        elif (joined := self._as_an_operation(node)) is not None:
            self.branch(joined, true, false)
        elif syntax.dotted(node) and (asked := self.implied(node, "__bool__", "__len__")) is not None:
            self.branch(asked, true, false)
        elif operator in _TESTS:
            self.test(Operation(operator, tuple(map(self.term, operands))), node, true, false)
        elif isinstance(node, ir.Call) and self.place_of(node) is None:
            self.assign(self.temporary(node), node)
            self.test(Read(self.temporary(node)), node, true, false)
        else:
            self.test(self.term(node), node, true, false)

    def _as_an_operation(self, test: ir.Node) -> ir.Node | None:
        """`a and b` for `all([a, b])`, and `n < 9` for `n in range(9)`."""
        make = partial(ir.Operation, test.line, test.column)
        match test:
            case ir.Call(
                callee=ir.Name(id="all" | "any" as name), items=[ir.Item(value=ir.ListOf(items=[_, *_] as items))]
            ):
                if not any(item.spread for item in items) and self.frame.scope.declaring(name) is None:
                    operator = "and" if name == "all" else "or"
                    return reduce(lambda left, right: make(operator, [left, right]), (item.value for item in items))
            case ir.Operation(
                operator="in" | "not in", operands=[count, ir.Call(callee=ir.Name(id="range"), items=[end])]
            ):
                return make("<" if test.operator == "in" else ">=", [count, end.value])
        return None

    def test(self, term: Term, at: ir.Node, true: Node, false: Node, note: str = "") -> None:
        if isinstance(term, Constant):
            self.goto(true if term.value and term.value is not ir.UNDEFINED else false)
        else:
            self.goto(Node(Kind.TEST, self.bound(at), term, note=note, next=[true, false]))


def _truth_of(node: ir.Node, module: ir.Module) -> Truth | None:
    if isinstance(node, ir.Record | ir.ListOf):
        is_filled = any(not item.spread for item in node.items)
        if not node.items and (isinstance(node, ir.ListOf) or module.exports is None):
            return Truth.EMPTY
        return Truth.TRUE if is_filled or (isinstance(node, ir.Record) and module.exports is not None) else Truth.OBJECT
    if isinstance(node, ir.Template) and any(isinstance(part, ir.Literal) and part.value for part in node.parts):
        return Truth.TRUE
    return None
