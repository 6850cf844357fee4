"""Loops that a library runs on the user's word: retry decorators, automatic resends and timers."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, uses
from flake8_agentcap.analysis.asks import Ask, ask_at
from flake8_agentcap.analysis.bounds import engine
from flake8_agentcap.analysis.bounds.inlining import Interest
from flake8_agentcap.analysis.loops.builder import HandWritten
from flake8_agentcap.analysis.loops.hand_loop import HandLoop
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.analysis.runs.readings import read_cap
from flake8_agentcap.analysis.runs.states import State
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.catalog.model import Cap, Retry
from flake8_agentcap.semantic import call_graph, roles, syntax
from flake8_agentcap.semantic.control_flow.emitter import Region
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.inference import expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import BoundExpr, Closure, External, Invocation
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.verdict import Bound


def retries(program: Program) -> Iterator[HandLoop]:
    for inner in model_calls(program).scopes.get(program.path, ()):
        if (scope := inner.outer) is not None:
            for mark in inner.function.decorators:
                call = syntax.decorator_call(mark)
                frame = program.context().frame(scope)
                for callee in values.roots(expressions.evaluate(call.callee, frame)):
                    spec = program.catalog.retries.first(callee.name) if isinstance(callee, External) else None
                    if spec is not None:
                        yield from _retried(Use(spec, frame, Invocation(call, frame), callee), call, frame.inner(inner))


def _retried(use: Use[Retry], call: ir.Call, frame: Frame) -> Iterator[HandLoop]:
    program = frame.context.program
    asks = {call: ask for call in frame.scope.index.calls if (ask := ask_at(program, call))}
    if not asks:
        return
    found = HandLoop(call, use.frame.scope, "retry", next(iter(asks.values())), Bound.CAPPED, "its stop condition")
    stop = values.sole(options.first(use, use.spec.stops))
    if stop is not values.ABSENT and not (isinstance(stop, External) and stop.name.endswith("stop_never")):
        yield found
    elif _retries_on_answer(use, call, frame, found.asks):
        yield found._replace(bound=Bound.NONE, detail=use.spec.advice)


def _retries_on_answer(use: Use[Retry], call: ir.Call, frame: Frame, asks: Ask) -> bool:
    names = [syntax.last_name(node) for node in ir.walk(call)]
    if any(name in use.spec.on_result for name in names):
        is_of_truth = syntax.last_name(call.callee) in use.spec.on_result
        return not (is_of_truth and not syntax.given_as(call.items, "predicate", 1) and _gives_the_reply(frame))
    errors = [
        name for name in names if name.endswith(("Error", "Exception", "Exceeded", "Timeout")) or name[:1].isupper()
    ]
    if options.first(use, use.spec.errors) is not values.ABSENT:
        if any("not" in name or "unless" in name for name in names) or not any(
            name[:1].isupper() and not name.isupper() for name in errors
        ):
            return False
        if not any(name_suggests("any_error", name) for name in errors):
            return not all(name_suggests("transport_error", name) for name in errors)
    return asks.is_run or engine.judge(partial(_Retried, frame), Interest())[0].bound is Bound.NONE


def _gives_the_reply(frame: Frame) -> bool:
    """Whether the result is the request's own, which is never false, except after an error."""
    plain = (one for one in frame.scope.index.returns if ir.Handler not in map(type, syntax.ancestors(one)))
    made = [syntax.without_await(one.value or one) for one in plain]
    return bool(made) and all(
        isinstance(one, ir.Call) and ask_at(frame.context.program, one) and not roles.resolved(one, frame).functions
        for one in made
    )


class _Retried(HandWritten):
    """The function, in a loop that starts it again after any error."""

    def build(self) -> None:
        head, failed = Node(Kind.HEAD), Node()
        self.resume(head)
        with self.within(Region(self.frame.scope.function, handlers=[(ir.Handler(0, 0, [], None, []), failed)])):
            self.block(self.frame.scope.body.statements)
        self.goto(self.exit)
        failed.next.append(head)


def timers(program: Program) -> Iterator[HandLoop]:
    for scope in model_calls(program).scopes.get(program.path, ()):
        for call in scope.calls_by_name.get("setInterval", ()):
            if (ask := ask_at(program, call)) is not None and not ask.is_remote:
                yield HandLoop(call, scope, "timer", ask, Bound.UNPROVEN, "it repeats until other code clears it")


def resends(program: Program, call: ir.Call, scope: Scope) -> Iterator[HandLoop]:
    frame = program.context().frame(scope)
    for use in uses.made_by(program.catalog.entries, call, frame):
        option = use.spec.resends
        if option is None or option.keys[-1].name not in options.written_keys(
            options.read(use, option._replace(keys=option.keys[:-1]))
        ):
            continue
        value = options.read(use, option)
        if values.is_missing(value):
            continue
        found = HandLoop(
            call,
            scope,
            "resend",
            Ask(BoundExpr(call, frame), use.spec.framework.name, True),
            Bound.NONE,
            option.label,
        )
        reading = read_cap(use, Cap((option,), "condition"))
        if reading.state is State.SET or _needs_a_person(value):
            yield found._replace(bound=Bound.CAPPED)
        elif reading.state is State.UNKNOWN or _depends_on_outside(value):
            yield found._replace(bound=Bound.UNPROVEN, detail="its predicate depends on what the source does not show")
        else:
            yield found


def _needs_a_person(predicate: values.Value) -> bool:
    """Whether it resends only once a person has answered a request for approval."""
    root = values.sole(predicate)
    words = map(syntax.word, root.scope.nodes) if isinstance(root, Closure) else [getattr(root, "name", "")]
    said = " ".join(words)
    return "approval" in said.lower() and "CompleteWithToolCalls" not in said


def _depends_on_outside(predicate: values.Value) -> bool:
    """Whether it reads a variable that is not its own, or never says yes."""
    for scope in (closure.scope for closure in call_graph.functions_of(predicate)):
        results = [found.value for found in scope.index.returns if found.value is not None]
        read = (node for node in scope.nodes if isinstance(node, ir.Name) and not syntax.is_callee(node))
        if any(node.id not in scope.body.locals for node in read):
            return True
        if all(isinstance(result, ir.Literal) and not result.value for result in results):
            return True
    return False
