"""The value of a variable at a point: its events, replayed through the branches that lead there."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby, takewhile
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import arguments, classes, expressions, modules, mutations, operators
from flake8_agentcap.semantic.inference.values import NOTHING, BoundExpr, Unknown, Value, union

if TYPE_CHECKING:
    from flake8_agentcap.semantic.inference.context import Frame
    from flake8_agentcap.semantic.scopes import Event

_CHANGES_EACH_LAP = Unknown("it changes from lap to lap")
_ORDER = attrgetter("node.order")


def read(variable: str, at: ir.Node, frame: Frame) -> Value:
    """What the variable holds just before `at` runs."""
    events = frame.context.program.events(frame.scope, variable)
    if not events:
        value = initial(variable, frame)
    else:
        count = bisect_left(events, at.order, key=_ORDER)
        replay = _Replay(frame, syntax.guards(at))
        value = replay.run(variable, events, count)
        if count < len(events):
            value = union([value, *replay.carried(events, count)])
    value = _with_inner_writes(variable, value, frame)
    return Unknown(f"`{variable.partition('#')[0]}` is not set here") if value is NOTHING else value


def before(variable: str, construct: ir.Node | None, frame: Frame) -> Value:
    """What the variable holds when the construct is reached; with None, when the function starts."""
    if construct is None:
        return initial(variable, frame) if frame.scope.outer is not None else final(variable, frame)
    start = ir.Node(construct.line, construct.column)
    start.parent, start.order = construct.parent, min(node.order for node in ir.walk(construct))
    return read(variable, start, frame)


def final(variable: str, frame: Frame, start: Value | None = None) -> Value:
    """What the variable holds once the function has run; NOTHING if it is never bound."""
    key = ("final", variable, start)
    if key not in frame.memo:
        frame.memo[key] = expressions.CIRCULAR
        events = frame.context.program.events(frame.scope, variable)
        value = _Replay(frame, None).run(variable, events, len(events), start)
        frame.memo[key] = _with_inner_writes(variable, value, frame)
    return frame.memo[key]


def settled(expr: BoundExpr) -> Value:
    """A call's result, with what is then done to the variable that receives it."""
    value = expressions.force(expr)
    assign, frame = syntax.consumer(expr.node), expr.frame
    found = frame.scope.variable(assign.target) if isinstance(assign, ir.Assign) else None
    if assign is None or found is None or found[1]:
        return value
    events = frame.context.program.events(frame.scope, found[0])
    start = bisect_left(events, assign.order + 1, key=_ORDER)
    later = list(takewhile(lambda event: not event.rebinds, (events[i] for i in range(start, len(events)))))
    return _with_inner_writes(found[0], _Replay(frame, syntax.guards(assign)).fold(later, 0, value), frame)


def initial(variable: str, frame: Frame) -> Value:
    """What the variable holds when the function starts."""
    key = ("initial", variable)
    if key not in frame.memo:
        frame.memo[key] = expressions.CIRCULAR
        frame.memo[key] = _initial(variable, frame)
    return frame.memo[key]


def _initial(variable: str, frame: Frame) -> Value:
    name, _, attribute = variable.partition(".")
    scope = frame.scope.declaring(name)
    if scope is None or (scope is frame.scope and name not in scope.body.locals):
        return classes.parent_view(frame) if name == "super" else modules.unbound(name, frame)
    if scope is not frame.scope:
        value = final(variable, frame.enclosing(scope))
        return modules.unbound(name, frame) if value is NOTHING else value
    if name == scope.function.receiver:
        return classes.field_on_entry(attribute, frame) if attribute else classes.receiver(frame)
    return arguments.parameter(name, frame)


def _with_inner_writes(variable: str, value: Value, frame: Frame) -> Value:
    """Inner functions may run at any time, so what they do to the variable is a possibility."""
    scope = frame.scope
    if not scope.index.inner or variable.partition(".")[0] not in scope.body.locals:
        return value
    events = scope.index.events.get(variable, ())
    if len(events) == 1 and isinstance(events[0].value, ir.Import | ir.Function | ir.Class):
        return value
    for writer in scope.writers(variable):
        changes = frame.context.program.events(writer, variable)
        value = union([value, _Replay(frame.inner(writer), None).fold(changes, 0, value)])
    return value


class _Replay(NamedTuple):
    frame: Frame
    position: tuple[syntax.Guard, ...] | None  # the guards around the point of use; None for the function's end

    def run(self, variable: str, events: Sequence[Event], count: int, start: Value | None = None) -> Value:
        """The value after the first `count` events. An earlier read leaves it in the memo, under its last event."""
        memo = {} if self.position is None else self.frame.memo
        for index in range(count - 1, -1, -1):
            if not self._is_on_the_way(event := events[index]):
                continue
            if event in memo:
                value = self.fold(events[index + 1 : count], 0, memo[event])
                break
            if event.rebinds:
                value = self.fold(events[index:count], 0, NOTHING)
                break
        else:
            value = self.fold(events[:count], 0, initial(variable, self.frame) if start is None else start)
        if count and self._is_on_the_way(events[count - 1]) and value is not expressions.CIRCULAR:
            memo[events[count - 1]] = value
        return value

    def _is_on_the_way(self, event: Event) -> bool:
        """Whether the event, if it comes before the point of use, surely happens."""
        return event.guards == (self.position or ())[: len(event.guards)]

    def carried(self, events: Sequence[Event], count: int) -> list[Value]:
        """What later assignments in a surrounding loop leave for its next lap."""
        position = self.position or ()
        loop = next((construct for construct, _ in position if isinstance(construct, ir.Loop)), None)
        if loop is None:
            return []
        for event in reversed(events[:count]):
            if (loop, 0) not in event.guards:
                break
            if event.rebinds and self._is_on_the_way(event):
                return []
        return [
            mutations.apply(event, NOTHING, self.frame) if event.rebinds else _CHANGES_EACH_LAP
            for event in takewhile(lambda event: event.node.order <= loop.order, events[count:])
            if event.kind == "assign" and not event.path
        ]

    def fold(self, events: Sequence[Event], depth: int, value: Value) -> Value:
        for construct, group in groupby(events, lambda e: e.guards[depth][0] if depth < len(e.guards) else None):
            if not self.frame.context.spend():
                return expressions.EXHAUSTED
            if construct is None:
                for event in group:
                    value = mutations.apply(event, value, self.frame)
            else:
                value = self._branch(construct, list(group), depth, value)
        return value

    def _branch(self, construct: ir.Node, events: list[Event], depth: int, value: Value) -> Value:
        def arm(number: int) -> Value:
            return self.fold([event for event in events if event.guards[depth][1] == number], depth + 1, value)

        if self.position and depth < len(self.position) and self.position[depth][0] is construct:
            number = self.position[depth][1]
            if isinstance(construct, ir.Try) and number:
                value = union([value, arm(0)])
            return arm(number)
        return union(arm(number) for number in self._arms(construct, events))

    def _arms(self, construct: ir.Node, events: list[Event]) -> list[int]:
        """The arms that can run and then reach the point of use."""
        if isinstance(construct, ir.Try):
            if isinstance(events[0].value, ir.Import):
                return [0]  # the handlers only stand in for a missing package
            bodies = [construct.body + construct.otherwise, *(handler.body for handler in construct.handlers)]
            return [number for number, body in enumerate(bodies) if not self._leaves(body)] or [0]
        test = syntax.condition_of(construct)
        decided = None if test is None else operators.holds(test, self.frame)
        arms = [0, 1] if decided is None else [0] if decided else [1]
        if isinstance(construct, ir.If):
            return [n for n in arms if not self._leaves(construct.otherwise if n else construct.body)] or arms
        return arms

    def _leaves(self, body: list[ir.Node]) -> bool:
        if self.position is None:
            return syntax.ends_by_raising(body)
        return syntax.always_leaves(body)


def is_reachable(node: ir.Node, frame: Frame) -> bool:
    """False where this call's arguments rule the node out."""
    if frame.invocation is None or not frame.context.program.decides_tests:
        return True
    position = syntax.guards(node)
    for construct, arm in position:
        test = syntax.condition_of(construct)
        if test is not None and operators.holds(test, frame) is bool(arm):
            return False
    for branch in takewhile(lambda branch: branch.order < node.order, frame.scope.index.early_exits):
        around = syntax.guards(branch)
        decided = operators.holds(branch.test, frame) if around == position[: len(around)] else None
        if decided is not None and syntax.always_leaves(branch.body if decided else branch.otherwise):
            return False
    return True
