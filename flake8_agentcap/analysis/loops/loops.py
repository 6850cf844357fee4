"""`while` and `for` loops that call a model."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial

from flake8_agentcap import ir
from flake8_agentcap.analysis.asks import ask_at, main_of
from flake8_agentcap.analysis.bounds.inlining import Interest
from flake8_agentcap.analysis.loops.builder import HandWritten
from flake8_agentcap.analysis.loops.hand_loop import HandLoop, judged
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.control_flow import iterables
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.terms import Place
from flake8_agentcap.semantic.inference import expressions
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import Const, Value
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.verdict import Bound


class _Loop(HandWritten):
    def __init__(self, loop: ir.Loop, frame: Frame, interest: Interest | None) -> None:
        super().__init__(frame, interest)
        self.around = self._loop = loop
        self.counting = None if loop.test or syntax.feeds_itself(loop) else loop

    def build(self) -> None:
        self.loop(self._loop, Node(Kind.HEAD, self.bound(self._loop)))
        self.goto(self.exit)

    def initial(self, place: Place) -> Value:
        if place != self.temporary(self._loop).at("end"):
            return super().initial(place)
        if place not in self.ends:
            self.counted(self._loop)
        return expressions.force(self.ends[place]) if place in self.ends else Const(math.inf)


def hand_loops(program: Program, only: ir.Node | None = None) -> Iterator[HandLoop]:
    if program.outside and program.selects and program.top.words.isdisjoint(("while", "for")):
        return
    for scope in sorted(model_calls(program).scopes.get(program.path, ()), key=lambda one: one.function.line):
        for loop in (loop for loop in scope.index.loops if only in (None, loop) and _may_be_open(loop)):
            inside = ir.walk(*loop.body, *filter(None, (loop.test, loop.step)))
            asking = [node for node in inside if isinstance(node, ir.Call) and node in model_calls(program).calls]
            is_open = loop.test or syntax.feeds_itself(loop)
            source = syntax.without_wrapper(loop.iterable or loop)
            if asking and (is_open or iterables.is_counted(source, program.context().frame(scope))):
                asks = [ask for call in asking if (ask := ask_at(program, call))]
                found = HandLoop(loop, scope, "loop", main_of(asks), Bound.UNPROVEN)
                yield judged(program, found, partial(_Loop, loop), scope)


def _may_be_open(loop: ir.Loop) -> bool:
    """As against a comprehension."""
    is_statement = isinstance(loop.parent, ir.If | ir.Loop | ir.Try | ir.Handler | ir.With | ir.Block | None)
    return is_statement or loop.test is not None or syntax.feeds_itself(loop)
