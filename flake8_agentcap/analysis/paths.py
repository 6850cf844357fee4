"""Walks every path through some statements. A path is only the set of facts that it has gathered, so paths merge."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax

Facts = frozenset[Hashable]
Paths = set[Facts]
MAX_PATHS = 600
START: Facts = frozenset()


class TooManyPaths(Exception):
    pass


class Exit(NamedTuple):
    node: ir.Node
    value: ir.Node | None  # for a `return` of a conditional, the arm that this path takes
    facts: Facts


class _Holds(NamedTuple):
    """What a variable that is tested later was last given."""

    name: str
    value: ir.Node


class _Assumed(NamedTuple):
    """The outcome of a test that is made more than once."""

    test: str
    truth: bool
    names: frozenset[str]


def conditions(test: ir.Node) -> list[ir.Node]:
    """The parts of a test that `and`, `or` and `not` join."""
    test = syntax.without_await(test)
    if isinstance(test, ir.Operation) and test.operator in ("and", "or", "not"):
        return [part for operand in test.operands for part in conditions(operand)]
    return [test if (compared := _compared_flag(test)) is None else compared[0]]


def _compared_flag(test: ir.Node) -> tuple[ir.Name, bool] | None:
    """For `done == False` and the like: the variable, and its truth when the test holds."""
    match test:
        case ir.Operation(operator="==" | "!=", operands=[ir.Name() as flag, ir.Literal(value=bool(wanted))]):
            return flag, wanted == (test.operator == "==")
    return None


def tests_in(nodes: Iterable[ir.Node]) -> list[ir.Node]:
    found = (node.test if isinstance(node, ir.Loop) else syntax.condition_of(node) for node in nodes)
    return [part for test in found if test is not None for part in conditions(test)]


class Walker:
    """Subclasses add facts in the `on_` methods; returning None ends the path."""

    def __init__(self, nodes: Sequence[ir.Node]) -> None:
        self.exits: list[Exit] = []
        tests = tests_in(nodes)
        self._shape = cache(syntax.shape)
        self._repeated = {shape for shape, count in Counter(map(self._shape, tests)).items() if count > 1}
        self._flags = {syntax.dotted(test) for test in tests}
        self._jumps: dict[tuple[ir.Node, bool], Paths] = {}
        self._tries: list[tuple[ir.Try, list[tuple[ir.Node, Facts]]]] = []

    def on_step(self, node: ir.Node, facts: Facts) -> Facts | None:
        return facts

    def on_test(self, test: ir.Node, truth: bool, site: ir.Node, facts: Facts) -> Facts | None:
        """`site` is the branch or loop whose condition this is a part of."""
        return facts

    def on_catch(self, handler: ir.Handler, raiser: ir.Node, facts: Facts) -> Facts | None:
        return facts

    def block(self, statements: Sequence[ir.Node], paths: Paths) -> Paths:
        for statement in statements:
            if len(paths) > MAX_PATHS:
                raise TooManyPaths
            paths = self.run(statement, paths) if paths else paths
        return paths

    def lap(self, loop: ir.Loop, paths: Paths) -> Paths:
        """From the start of the loop's body to its end."""
        paths = self.block(loop.body, paths) | self._jumps.pop((loop, True), set())
        return paths if loop.step is None else self.run(loop.step, paths)

    def left(self, loop: ir.Node) -> Paths:
        return self._jumps.pop((loop, False), set())

    def run(self, node: ir.Node, paths: Paths) -> Paths:
        if isinstance(node, ir.If):
            true, false = self.split(node.test, node, paths)
            return self.block(node.body, true) | self.block(node.otherwise, false)
        if isinstance(node, ir.Operation) and node.operator == "if":
            true, false = self.split(node.operands[0], node, paths)
            return self.run(node.operands[1], true) | self.run(node.operands[2], false)
        if isinstance(node, ir.Loop):
            return self._loop(node, paths)
        if isinstance(node, ir.Block):
            return self.block(node.body, paths) | self.left(node)
        if isinstance(node, ir.Try):
            return self._try(node, paths)
        if isinstance(node, ir.Jump):
            self._jumps.setdefault((node.target, node.repeats), set()).update(paths)
            return set()
        if isinstance(node, ir.Return):
            self._return(node, node.value, paths)
            return set()
        if isinstance(node, ir.Literal | ir.Name | ir.Function | ir.Class):
            return paths
        return self._simple(node, self.block(node.children(), paths))

    def _simple(self, node: ir.Node, paths: Paths) -> Paths:
        if isinstance(node, ir.Raise) or syntax.ends_process(node):
            self._raise(node, paths)
            return set()
        if not isinstance(node, ir.Call | ir.Assign | ir.Operation):
            return paths
        if isinstance(node, ir.Call) and self._tries and _may_raise(node):
            self._tries[-1][1].extend((node, facts) for facts in paths)
        if isinstance(node, ir.Assign):
            paths = {self._assigned(node, facts) for facts in paths}
        return _kept(self.on_step(node, facts) for facts in paths)

    def _assigned(self, assign: ir.Assign, facts: Facts) -> Facts:
        name, value, facts = syntax.dotted(assign.target), assign.value, _after_rebinding(assign.target, facts)
        is_truth = isinstance(value, ir.Literal) or (isinstance(value, ir.Operation) and value.operator in _LOGICAL)
        if name and name in self._flags and value is not None and is_truth and not assign.operator:
            return facts | {_Holds(name, value)}
        return facts

    def split(self, test: ir.Node, site: ir.Node, paths: Paths, *, has_run: bool = False) -> tuple[Paths, Paths]:
        """The paths on which the test is true, and those on which it is false."""
        test = syntax.without_await(test)
        if isinstance(test, ir.Literal):
            return (paths, set()) if test.value and test.value is not ir.UNDEFINED else (set(), paths)
        if isinstance(test, ir.ListOf) and not test.items:  # from `calls = reply.calls or []`
            return set(), paths
        if isinstance(test, ir.Operation) and test.operator in ("not", "and", "or"):
            true, false = self.split(test.operands[0], site, paths, has_run=has_run)
            if test.operator == "not":
                return false, true
            second = self.split(test.operands[1], site, true if test.operator == "and" else false, has_run=has_run)
            return (second[0], false | second[1]) if test.operator == "and" else (true | second[0], second[1])
        if (compared := _compared_flag(test)) is not None:
            true, false = self.split(compared[0], site, paths, has_run=has_run)
            return (true, false) if compared[1] else (false, true)
        true, false, name = set(), set(), syntax.dotted(test)
        for facts in paths if has_run else self.run(test, paths):
            held = next((fact for fact in facts if isinstance(fact, _Holds) and fact.name == name), None)
            if held is not None:
                outcomes = self.split(held.value, site, {facts - {held}}, has_run=True)
                true |= {outcome | {held} for outcome in outcomes[0]}
                false |= {outcome | {held} for outcome in outcomes[1]}
            else:
                true |= _kept([self._assume(test, True, site, facts)])
                false |= _kept([self._assume(test, False, site, facts)])
        return true, false

    def _assume(self, test: ir.Node, truth: bool, site: ir.Node, facts: Facts) -> Facts | None:
        if (shape := self._shape(test)) in self._repeated:
            assumed = _Assumed(shape, truth, frozenset(map(syntax.dotted, ir.walk(test))) - {""})
            if assumed._replace(truth=not truth) in facts:
                return None
            facts |= {assumed}
        return self.on_test(test, truth, site, facts)

    def _loop(self, loop: ir.Loop, paths: Paths) -> Paths:
        """One lap stands for all. A loop over a collection is taken to make at least one."""
        if loop.test is None:
            paths = paths if loop.iterable is None else self.run(loop.iterable, paths)
            return self.lap(loop, {_after_rebinding(loop.target, facts) for facts in paths}) | self.left(loop)
        entered, skipped = (paths, set()) if loop.tests_last else self.split(loop.test, loop, paths)
        is_counted = loop.step is not None
        ended = self.split(loop.test, loop, self.lap(loop, entered))[1]
        return ended | self.left(loop) | (set() if is_counted else skipped)

    def _try(self, node: ir.Try, paths: Paths) -> Paths:
        raised: list[tuple[ir.Node, Facts]] = []
        if node.handlers:
            self._tries.append((node, raised))
        ended = self.block(node.body, paths)
        if node.handlers:
            self._tries.pop()
        jumped = {key: set(found) for key, found in self._jumps.items()}
        ended = self.block(node.otherwise, ended)
        for handler in node.handlers:
            caught = (self.on_catch(handler, raiser, facts) for raiser, facts in raised if _catches(handler, raiser))
            ended |= self.block(handler.body, _kept(caught))
        if node.final:
            for key in [key for key in {*self._jumps, *jumped} if not syntax.is_within(key[0], node)]:
                self._jumps[key] = self.block(node.final, self._jumps.get(key, set()))
        return self.block(node.final, ended)

    def _raise(self, node: ir.Node, paths: Paths) -> None:
        for attempt, raised in reversed(self._tries) if isinstance(node, ir.Raise) else ():
            if any(_catches(handler, node) for handler in attempt.handlers):
                raised.extend((node, facts) for facts in paths)
                return
        self.exits += [Exit(node, None, facts) for facts in paths]

    def _return(self, node: ir.Return, value: ir.Node | None, paths: Paths) -> None:
        if isinstance(value, ir.Operation) and value.operator == "if":
            true, false = self.split(value.operands[0], value, paths)
            self._return(node, value.operands[1], true)
            self._return(node, value.operands[2], false)
        else:
            self.exits += [Exit(node, value, facts) for facts in (paths if value is None else self.run(value, paths))]


_LOGICAL = syntax.COMPARISONS | {"and", "or", "not", "in", "not in"}


def _after_rebinding(target: ir.Node | None, facts: Facts) -> Facts:
    """Without what was known of the variables in the target."""
    names = set(map(syntax.dotted, syntax.targets(target)))
    stale = {
        fact
        for fact in facts
        if (isinstance(fact, _Holds) and fact.name in names) or (isinstance(fact, _Assumed) and fact.names & names)
    }
    return facts - stale if stale else facts


def _kept(paths: Iterable[Facts | None]) -> Paths:
    return {facts for facts in paths if facts is not None}


def _may_raise(call: ir.Call) -> bool:
    name = syntax.spelled(call.callee)
    return name_suggests("parses", name) or not name_suggests("inert", name)


def caught_names(handler: ir.Handler) -> list[str]:
    kinds = (part for kind in handler.types for part in (kind.items if isinstance(kind, ir.ListOf) else [kind]))
    return [syntax.last_name(kind.value if isinstance(kind, ir.Item) else kind) for kind in kinds]


def catches_all(handler: ir.Handler) -> bool:
    return not handler.types or any(name_suggests("any_error", name) for name in caught_names(handler))


def _catches(handler: ir.Handler, raiser: ir.Node) -> bool:
    if not isinstance(raiser, ir.Raise) or catches_all(handler):
        return True
    return raiser.value is not None and syntax.last_name(syntax.callee_of(raiser.value)) in caught_names(handler)
