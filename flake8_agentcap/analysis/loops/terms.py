"""What the variables and tests of one lap stand for: the model's answer, a counter, or something outside."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import counting, measures
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls, expressions, operators, values
from flake8_agentcap.semantic.inference.context import Frame

ALWAYS = "<always>"  # the counter of whatever rises on every lap without being told to: a clock, a bill


_FILLS = measures.GROWS | {"set", "update"}


class Kind(Enum):
    MODEL = auto()  # the model's answer, or an error, decides it
    COUNTER = auto()
    FIXED = auto()  # it cannot change from lap to lap
    OUTSIDE = auto()


class Meaning(NamedTuple):
    kind: Kind
    truth: bool | None = None  # a counter's outcome while it has room; a fixed test's outcome, if known
    counter: str = ""


class Terms:
    def __init__(
        self,
        nodes: Sequence[ir.Node],
        asks_model: set[ir.Call],
        frame: Frame,
        steps: Mapping[str, int],
        answers: Iterable[str] = (),
    ) -> None:
        """`steps` has the way in which the loop itself moves each counter; 0 for one that it leaves as it is."""
        self._frame, self._asks_model = frame, asks_model
        self._is_opaque = cache(self._is_unknown_method)
        self._assigns: dict[str, list[ir.Assign]] = {}
        self._calls_on: dict[str, list[ir.Call]] = {}
        self._skips = any(isinstance(node, ir.Jump) and node.repeats for node in nodes)
        for node in nodes:
            if isinstance(node, ir.Assign) and node.value is not None:
                for target in syntax.targets(node):
                    self._assigns.setdefault(syntax.dotted(target), []).append(node)
            elif isinstance(node, ir.Call) and isinstance(node.callee, ir.Member):
                self._calls_on.setdefault(syntax.dotted(node.callee.owner), []).append(node)
        self._changed = {
            name: {syntax.last_name(call.callee) for call in made} for name, made in self._calls_on.items()
        }
        self._assigns.pop("", None)
        self.steps = {name: way for name, found in self._assigns.items() for way in map(self.step_of, found) if way}
        self.steps |= {name: measures.UP for name, used in self._changed.items() if name and used & measures.GROWS}
        self.steps |= {name: way for name, way in steps.items() if way}
        self._unmoved = {name for name, way in steps.items() if not way}
        self.answers = {node.name for node in nodes if isinstance(node, ir.Handler) and node.name} | set(answers)
        given = (syntax.dotted(item.value) for call in asks_model for item in call.items)
        self.answers |= {name for name in given if name_suggests("history", name.rpartition(".")[2].partition("#")[0])}
        self._spread_answers(nodes)
        self.meaning = cache(self._meaning)

    def step_of(self, assign: ir.Assign) -> int:
        if assign.operator:
            return {"+": measures.UP, "*": measures.UP, "-": measures.DOWN}.get(assign.operator, 0)
        name = syntax.dotted(assign.target)
        return measures.step(assign.value, lambda node: syntax.dotted(node) == name) if name and assign.value else 0

    def _spread_answers(self, nodes: Sequence[ir.Node]) -> None:
        """Adds the variables that hold something made from the model's answer."""
        flows = [flow for node in nodes for flow in _flows(node)]
        while new := {name for name, source in flows if name not in self.answers and self.is_answer(source)}:
            self.answers |= new

    def is_answer(self, node: ir.Node) -> bool:
        return any(part in self._asks_model or syntax.dotted(part) in self.answers for part in self._parts(node))

    def _parts(self, node: ir.Node) -> Iterator[ir.Node]:
        pending = [node]
        while pending:
            yield (part := pending.pop())
            if isinstance(part, ir.Function) and part in self._frame.scope.index.inner:
                pending += self._frame.scope.index.inner[part].body.statements
            pending += [part.callee] if isinstance(part, ir.Call) and self._is_opaque(part) else part.children()

    def _is_unknown_method(self, call: ir.Call) -> bool:
        """Such as `env.step(answer)`: it may say anything, whatever it is given."""
        name = syntax.spelled(call.callee)
        if not isinstance(call.callee, ir.Member) or name_suggests("inert", name) or name_suggests("parses", name):
            return False
        return all(isinstance(target, values.Unknown) for target, _ in calls.targets(call, self._frame))

    def _meaning(self, test: ir.Node) -> Meaning:
        subject, while_filled = measures.emptiness(test)
        if self._changed.get(syntax.dotted(subject), set()) & measures.SHRINKS:
            return self._as_work_list(syntax.dotted(subject), while_filled)
        if found := self._as_counter(test, is_bare=subject is test):
            return found
        if self._is_about_the_world(test):
            return Meaning(Kind.OUTSIDE)
        if self.is_answer(test):
            return Meaning(Kind.OUTSIDE if self._may_count(test) else Kind.MODEL)
        names = {syntax.dotted(part) for part in ir.walk(test)}
        if names & (self._assigns.keys() | self._changed.keys() | self.steps.keys()) - {""}:
            return Meaning(Kind.MODEL if self._is_flag(test) else Kind.OUTSIDE)
        value = expressions.evaluate(test, self._frame)
        if isinstance(value, values.Const):
            return Meaning(Kind.FIXED, operators.truth(value))
        is_stuck = measures.compares_amounts(test) and any(map(self._is_stuck, test.children()))
        variables = [part for part in ir.walk(test) if isinstance(part, ir.Name) and not part.id.isupper()]
        is_stuck |= (
            measures.compares_amounts(test) and all(part.id in self._unmoved for part in variables) and bool(variables)
        )
        return Meaning(Kind.FIXED if is_stuck else Kind.OUTSIDE)

    def _as_work_list(self, name: str, while_filled: bool) -> Meaning:
        """A list that each lap takes from drains, unless the model may refill it freely."""
        refills = [call for call in self._calls_on[name] if syntax.last_name(call.callee) in measures.GROWS]
        if not refills:
            return Meaning(Kind.COUNTER, while_filled, ALWAYS)
        # A branch may skip what was seen before, and a tuple or record may carry a depth.
        is_free = all(
            not any(isinstance(outer, ir.If) for outer in syntax.ancestors(call))
            and not any(isinstance(part, ir.If | ir.ListOf | ir.Record) for part in ir.walk(call))
            for call in refills
        )
        return Meaning(Kind.MODEL if is_free and name in self.answers and not self._skips else Kind.OUTSIDE)

    def _is_about_the_world(self, test: ir.Node) -> bool:
        """A question to an object that the lap only feeds, or the size of a list that is made from itself."""
        if isinstance(test, ir.Call) and test not in self._asks_model and self._is_opaque(test):
            owner = syntax.dotted(test.callee).rpartition(".")[0]
            return bool(owner) and owner.partition(".")[0] not in self._assigns and owner in self._changed
        sized = {syntax.dotted(held) for side in test.children() if (held := syntax.measured(side)) is not None}
        remade = (assign.value for name in sized for assign in self._assigns.get(name, ()))
        return any(value is not None and syntax.mentions(value, sized) and _is_regrouped(value) for value in remade)

    def _is_flag(self, test: ir.Node) -> bool:
        """A variable that the lap only ever sets to constants, where a path has not set it yet."""
        assigns = self._assigns.get(syntax.dotted(test), ()) if isinstance(test, ir.Name) else ()
        return (
            bool(assigns) and all(isinstance(assign.value, ir.Literal) for assign in assigns) and self._is_private(test)
        )

    def _is_stuck(self, node: ir.Node) -> bool:
        is_named = name_suggests("count", syntax.last_name(node)) and not name_suggests("limit", syntax.last_name(node))
        return (
            is_named and self._is_private(node) and values.number(expressions.evaluate(node, self._frame)) is not None
        )

    def _is_private(self, node: ir.Node) -> bool:
        scope = self._frame.scope
        return isinstance(node, ir.Name) and node.id in scope.body.locals and not scope.writers(node.id)

    def _may_count(self, test: ir.Node) -> bool:
        """Whether a helper that looks at the answer may look at a counter too."""
        for call in (
            part for part in self.expanded(test) if isinstance(part, ir.Call) and part not in self._asks_model
        ):
            if name_suggests("inert", syntax.spelled(call.callee)):
                continue
            if any(self._is_number(syntax.dotted(item.value)) for item in call.items):
                return True
            if any(map(counting.keeps_count, counting.functions_of(expressions.evaluate(call.callee, self._frame)))):
                return True
        return False

    def _is_number(self, name: str) -> bool:
        assigns = self._assigns.get(name, ())
        return name in self.steps and (
            name not in self.answers or any(isinstance(a.value, ir.Literal) for a in assigns)
        )

    def expanded(self, node: ir.Node) -> Iterator[ir.Node]:
        for part in ir.walk(node):
            yield part
            if (value := self._definition(part)) is not None:
                yield from ir.walk(value)

    def _definition(self, node: ir.Node) -> ir.Node | None:
        assigns = self._assigns.get(node.id, ()) if isinstance(node, ir.Name) and node.id not in self.steps else ()
        return assigns[0].value if len(assigns) == 1 and isinstance(assigns[0].target, ir.Name) else None

    def _as_counter(self, test: ir.Node, *, is_bare: bool) -> Meaning | None:
        is_comparison = measures.compares_amounts(test)
        if not is_comparison and not (is_bare and self.steps.get(syntax.dotted(test)) == measures.DOWN):
            return None
        is_emptiness = not is_bare and is_comparison
        for counter, way in self._counters(test, is_emptiness):

            def moves(side: ir.Node, counter: ir.Node = counter, way: int = way) -> int:
                def is_counter(node: ir.Node) -> bool:
                    return node is counter or (
                        (value := self._definition(node)) is not None and counter in ir.walk(value)
                    )

                defined = self._definition(side)
                return way * measures.sign(defined or side, is_counter)

            if (truth := measures.truth_with_room(test, moves)) is not None:
                name = syntax.dotted(counter.target if isinstance(counter, ir.Assign) else counter)
                if is_infinite(test, self._frame):
                    return Meaning(Kind.FIXED, truth)
                return Meaning(Kind.COUNTER, truth, name if name in self.steps else ALWAYS)
        return None

    def _counters(self, test: ir.Node, is_emptiness: bool) -> Iterator[tuple[ir.Node, int]]:
        is_ordering = isinstance(test, ir.Operation) and test.operator in syntax.ORDERINGS
        for part in self.expanded(test) if not is_emptiness else ():
            name = syntax.dotted(part.target if isinstance(part, ir.Assign) else part)
            held = syntax.measured(part)
            if name in self.steps and not (isinstance(part.parent, ir.Member) and syntax.measured(part.parent) is None):
                yield part, self.steps[name]
            elif isinstance(part, ir.Call) and name_suggests("clock", syntax.spelled(part.callee)):
                yield part, measures.UP
            elif held is not None and is_ordering and syntax.dotted(held) not in {*self._assigns, *self.steps}:
                if syntax.dotted(held) in self.answers or name_suggests("history", syntax.last_name(held)):
                    yield part, measures.UP
            elif is_ordering and _is_a_total(part) and self.is_answer(part) and counting.is_limit_test(test):
                yield part, measures.UP


def is_infinite(comparison: ir.Node, frame: Frame) -> bool:
    return any(values.number(expressions.evaluate(side, frame)) == math.inf for side in comparison.children())


def _is_regrouped(value: ir.Node) -> bool:
    """A list built piece by piece, as against one answer of the model's."""
    return any(isinstance(part, ir.Loop | ir.Function) for part in ir.walk(value))


def _is_a_total(node: ir.Node) -> bool:
    return isinstance(node, ir.Member) and (
        name_suggests("spending", node.name or "") or name_suggests("count", node.name or "")
    )


def _flows(node: ir.Node) -> Iterator[tuple[str, ir.Node]]:
    """Each variable that the node fills, and from what."""
    if isinstance(node, ir.Assign) and node.value is not None:
        yield from ((_holder(target), node.value) for target in syntax.targets(node) if _holder(target))
    elif isinstance(node, ir.Loop) and node.iterable is not None:
        yield from ((_holder(target), node.iterable) for target in syntax.targets(node.target) if _holder(target))
    elif isinstance(node, ir.Call) and isinstance(node.callee, ir.Member) and node.callee.name in _FILLS:
        holder = _holder(node.callee.owner)
        # A list that gets an element for each part of the answer is as long as the answer says.
        repeats = [outer.iterable for outer in syntax.ancestors(node) if isinstance(outer, ir.Loop) and outer.iterable]
        yield from ((holder, source) for source in (*node.items, *repeats) if holder)


def _holder(target: ir.Node) -> str:
    while isinstance(target, ir.Member) and not syntax.dotted(target):
        target = target.owner
    return syntax.dotted(target)
