"""The context of an evaluation: which call of each function is meant, and how much work is left."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from flake8_agentcap import ir
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls, classes, expressions
from flake8_agentcap.semantic.inference.values import (
    ClassValue,
    Definition,
    Instance,
    Invocation,
    Unknown,
    Value,
    roots,
)

if TYPE_CHECKING:
    from flake8_agentcap.semantic.program import Program
    from flake8_agentcap.semantic.scopes import Scope

MAX_CALL_DEPTH = 24
MAX_STEPS = 8_000


@dataclass(eq=False, slots=True)
class Frame:
    """One run of a function. With no invocation it is open: it stands for any call."""

    context: InferenceContext
    scope: Scope
    outer: Frame | None
    invocation: Invocation | None = None
    receiver: Value | None = None
    depth: int = 0
    memo: dict[object, Value] = field(default_factory=dict, repr=False)
    notes: dict[object, Any] = field(default_factory=dict, repr=False)  # what other layers have worked out about it

    def enclosing(self, scope: Scope) -> Frame:
        frame = self
        while frame.scope is not scope and frame.outer is not None:
            frame = frame.outer
        return frame

    def inner(self, scope: Scope) -> Frame:
        """An open frame for a function defined, at any depth, within this one."""
        if scope is self.scope or scope.outer is None:
            return self
        if self.invocation is None and self is self.context.frame(self.scope):
            return self.context.frame(scope)
        return Frame(self.context, scope, self.inner(scope.outer), depth=self.depth)


class InferenceContext:
    """What has been worked out. `assumed` picks a caller for functions and classes that would otherwise be open."""

    def __init__(self, program: Program, assumed: dict[Definition, tuple[ir.Call, Scope]] | None = None) -> None:
        self.program = program
        self.assumed = assumed or {}
        self.consulted: set[Definition] = set()  # whose unknown arguments were ever asked for
        self.awaited: dict[Definition, None] = {}  # those of them on which this question's options and callees depend
        self.implied: list[Scope] = []  # the properties and factories that are being followed
        self.nesting = 0
        self.steps = 0  # of the question at hand
        self.spent = 0  # of all those before it
        self._frames: dict[Scope, Frame] = {}
        self._instances: dict[ir.Class, Value] = {}

    @property
    def is_exhausted(self) -> bool:
        return self.steps > MAX_STEPS

    def spend(self) -> bool:
        self.steps += 1
        return self.steps <= MAX_STEPS

    def renew(self) -> None:
        """A fresh budget, for an analysis that asks many small questions."""
        self.spent, self.steps = self.spent + self.steps, 0

    def await_callers(self, value: Value) -> None:
        """Notes whose callers would tell what the value is."""
        for root in roots(value):
            if isinstance(root, Unknown) and root.needs is not None:
                self.awaited[root.needs] = None

    def frame(self, scope: Scope) -> Frame:
        if scope not in self._frames:
            outer = None if scope.outer is None else self.frame(scope.outer)
            self._frames[scope] = Frame(self, scope, outer)
            if self.assumed and (bound := self._assumed_frame(scope)):
                self._frames[scope] = bound
        return self._frames[scope]

    def instance(self, node: ir.Class, frame: Frame) -> Value:
        """The object that an open method of the class runs on."""
        if node not in self._instances:
            self._instances[node] = Instance(ClassValue(node, frame), None)
            if caller := self.assumed.get(Definition(node, frame.scope)):
                built = expressions.evaluate(caller[0], self.frame(caller[1]))
                self._instances[node] = next((r for r in roots(built) if isinstance(r, Instance)), built)
        return self._instances[node]

    def _assumed_frame(self, scope: Scope) -> Frame | None:
        if scope.outer is None:
            return None
        if scope.owner is not None and scope.function.name == classes.INITIALISER:
            instance = self.instance(scope.owner, self.frame(scope.outer))
            return classes.initialiser_frames(instance).get(scope) if isinstance(instance, Instance) else None
        if (caller := self.assumed.get(Definition(scope.function, scope.outer))) is None or _sorts_its_callers(scope):
            return None
        return next((frame for frame in calls.entered(caller[0], self.frame(caller[1])) if frame.scope is scope), None)


def _sorts_its_callers(scope: Scope) -> bool:
    """`if (isPrepared(config)) return runPrepared(config)`: which callers reach the rest is not known."""
    parameters = {parameter.name for parameter in scope.function.parameters}

    def handed_on(node: ir.Node | None) -> set[str]:
        call = None if node is None else syntax.without_await(node)
        return parameters & {syntax.dotted(item.value) for item in call.items} if isinstance(call, ir.Call) else set()

    returns = ((branch.test, last) for branch in scope.index.early_exits for last in branch.body[-1:])
    return any(isinstance(last, ir.Return) and handed_on(test) & handed_on(last.value) for test, last in returns)
