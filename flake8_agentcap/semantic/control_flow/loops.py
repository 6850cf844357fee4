"""Loops, and generators, whose code takes turns with that of the loop that reads them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from flake8_agentcap import ir
from flake8_agentcap.frontend import COUNTERS
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.control_flow import iterables
from flake8_agentcap.semantic.control_flow.emitter import Activation, Reader, Region
from flake8_agentcap.semantic.control_flow.expressions import Expressions
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.terms import ANY, SIZE, UNKNOWN, Constant, Operation, Place, Read, Term

FIRST_ELEMENT = "whether a collection has an element"  # a note on nodes


class Loops(Expressions):
    counting: ir.Loop | None = None  # the loop under study, where that counts its own iterations

    def block(self, statements: Sequence[ir.Node]) -> None:
        for statement in statements:
            if self.end is not None:
                self.statement(statement)

    def bind(self, target: ir.Node, source: Place) -> None:
        """A target or a pattern receives what is in the place."""
        if isinstance(target, ir.Record | ir.ListOf):
            for item in target.items:
                if item.spread and isinstance(target, ir.ListOf) and (rest := self.place_of(item.value)) is not None:
                    self.store(rest.at(ANY), Read(source.at(ANY)), item)
                    self.store_size(rest, source, "-", item)
                else:
                    self.bind(item.value, source if item.spread else source.at(item.name or ANY))
        elif isinstance(target, ir.Assign):
            self.bind(target.target, source)
        elif (place := self.place_of(target)) is not None:
            self.store(place, Read(source), target)

    def loop(self, node: ir.Loop, head: Node | None = None) -> None:
        """`head` starts each iteration."""
        head, body, again, after = head or Node(Kind.JOIN), Node(), Node(), Node()
        if node.test is None:
            self._start_iterating(node, head, body, after)
        elif node.tests_last:
            self.resume(head)
            self.goto(body)
        else:
            self.resume(head)
            self.branch(node.test, body, after)
        self.end = body if head.next else None  # else generators have run it at each `yield`
        with self.within(Region(node, after, again)):
            self.block(node.body)
        self.resume(again)
        if node.step is not None:
            self.statement(node.step)
        if node.tests_last and node.test is not None:
            self.branch(node.test, back := Node(), after)
            self.end = back
        if node.test is None and head.note == FIRST_ELEMENT:
            self.goto(Node(Kind.CHOICE, next=[head, after]))
        self.goto(head)
        self.end = after

    def _start_iterating(self, loop: ir.Loop, head: Node, body: Node, after: Node) -> None:
        source, target = syntax.without_wrapper(loop.iterable or loop), loop.target
        index, element = self.temporary(loop).at("index"), self.temporary(source).at(ANY)
        counted = self.counted(loop)
        numbered = isinstance(source, ir.Call) and syntax.dotted(source.callee) == "enumerate"
        collection = self.object_at(source) or self.temporary(source)
        if counted is None and head.kind is Kind.JOIN and self.object_at(made := self.stream(source)) is None:
            self._read(collection := self.temporary(source), made, self._reader(loop, after))
            if self.end is None:
                return
        elif counted is None and self.object_at(source) is None:
            self.assign(collection, source)
        is_fed = counted is None and head.kind is Kind.HEAD and syntax.feeds_itself(loop)
        if counted is not None or numbered or is_fed:
            self.store(index, counted[0] if counted else self._argument(source, 1, Constant(0)), source)
        if counted is None and head.kind is Kind.JOIN:
            head.note = FIRST_ELEMENT
            self.test(Read(collection.at(SIZE), self.bound(source)), source, head, after, FIRST_ELEMENT)
            self.end = head
        else:
            self.resume(head)
        if is_fed:
            self.test(Operation("<", (Read(index), Read(collection.at(SIZE)))), source, more := Node(), after)
            self.end = more
        if counted is None:
            element = collection.at(ANY)
            self.next_element(loop, element)
        elif counted[1] is not None:
            is_down = isinstance(counted[2], Operation) and counted[2].operator == "neg"
            self.test(Operation(">" if is_down else "<", (Read(index), counted[1])), source, more := Node(), after)
            self.end = more
        if numbered and isinstance(target, ir.ListOf) and len(target.items) == 2:
            self.bind(target.items[0].value, index)
            target = target.items[1].value
        if target is not None:
            self.bind(target, element if counted is None or numbered else index)
        if counted is not None or numbered or is_fed:
            self.store(index, Operation("+", (Read(index), counted[2] if counted else Constant(1))), source)
        self.goto(body)

    def _read(self, result: Place, source: ir.Node, reader: Reader) -> None:
        """A generator that is inlined for that result goes on at the reader's end. Only other ways go on here."""
        self.readers[result] = reader
        self.assign(result, source)
        del self.readers[result]

    def _reader(self, loop: ir.Loop, after: Node) -> Reader:
        element = (loop.target and self.place_of(loop.target)) or self.temporary(loop).at("element")
        lap = partial(self._lap, loop, element, self.active, self.regions[:], after)
        return Reader(element, lap, len(self.regions) - 1, after)

    def _lap(self, loop: ir.Loop, element: Place, reader: Activation, around: list[Region], after: Node) -> None:
        """The loop's body at one `yield`. To leave it closes the generator, which runs a `finally` but no handler."""
        inside, left, again = self.regions, Node(), Node()
        closing = [Region(one.owner, cleanup=one.cleanup) for one in inside[len(around) :] if one.cleanup]
        self.regions = [*around, *closing]
        with self.running(reader), self.within(Region(loop, left, again)):
            if loop.target is not None and self.place_of(loop.target) is None:
                self.bind(loop.target, element)
            self.block(loop.body)
        self.goto(again)
        self.end = left
        self.leave(len(around) - 1, after)
        self.regions, self.end = inside, again

    def hand_out(self, node: ir.Operation) -> Term:
        reader, value = self.active.reader, node.operands[0]
        if reader is None:
            return self.on_yield(node, (self.term(self.stream(value)),))
        if node.operator == "yield":
            self.assign(reader.element, value)
            if self.end is not None:
                reader.lap()
            return UNKNOWN
        result, lap, done = self.temporary(node), Node(), Node()
        self._read(result, self.stream(value), reader._replace(depth=len(self.regions) - 1, after=done))
        if self.end is not None:
            self.test(Read(result.at(SIZE), self.bound(value)), value, lap, done, FIRST_ELEMENT)
            self.end = lap
            self.store(reader.element, Read(result.at(ANY)), node)
            reader.lap()
            self.goto(Node(Kind.CHOICE, next=[lap, done]))
        self.end = done
        return Read(result)

    def on_yield(self, node: ir.Operation, given: tuple[Term, ...]) -> Term:
        """For one whose reader is not in the graph."""
        return UNKNOWN

    def is_a_generator(self, call: ir.Call) -> bool:
        return False

    def stream(self, source: ir.Node) -> ir.Node:
        """A generator that waits in a variable runs where it is read, so its call stands for the variable there."""
        made = iterables.kept_for_one_reader(source.id, self.frame.scope) if isinstance(source, ir.Name) else None
        return made if made is not None and self.is_a_generator(made) else source

    def next_element(self, loop: ir.Loop, element: Place) -> None:
        """For a subclass whose loop reads a stream."""

    def counted(self, loop: ir.Loop) -> tuple[Term, Term | None, Term] | None:
        """The start, end and step of `range`, and of what may be endless."""
        source, end_at = syntax.without_wrapper(loop.iterable or loop), self.temporary(loop).at("end")
        is_studied = loop is self.counting and self.active.caller is None
        if iterables.is_range(source, self.frame):
            given = [self.term(item.value) for item in source.items]
            start, end, step = [Constant(0), *given, Constant(1)] if len(given) == 1 else [*given, Constant(1)][:3]
            if is_studied and not isinstance(end, Constant):  # it is read once, before the first iteration
                end = self._end(end_at, source.items[min(len(given), 2) - 1].value)
            return start, end, step
        name = syntax.last_name(syntax.callee_of(source))
        if not (is_studied or (name in COUNTERS and iterables.is_counted(source, self.frame))):
            return None
        first, last = iterables.extent(source, self.frame)
        start = UNKNOWN if first is None else Constant(first)
        if last is None and name == "count":
            return self._argument(source, 0, Constant(0)), None, Constant(1)
        if last is None:
            return start, None, Constant(int(first is not None))
        self.frame.memo[stand_in := ir.Opaque(source.line, source.column)] = last
        return start, self._end(end_at, stand_in), Constant(1)

    def _end(self, place: Place, node: ir.Node) -> Read:
        self.ends[place] = self.bound(node)
        return Read(place, self.ends[place])

    def _argument(self, call: ir.Node, position: int, default: Term) -> Term:
        given = call.items[position:] if isinstance(call, ir.Call) else []
        return self.term(given[0].value) if given else default
