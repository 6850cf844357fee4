"""Whether a call asks a model or starts a framework's run, itself or through the project's helpers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import counting, options, uses
from flake8_agentcap.analysis.runs import can_loop, judging
from flake8_agentcap.analysis.runs.readings import read_cap
from flake8_agentcap.analysis.runs.states import State
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.catalog.model import Entry, Model
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import arguments, calls, classes, expressions, values, variables
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import BoundExpr, Closure, External, Invocation, Unknown, Value
from flake8_agentcap.semantic.scopes import Scope

MAX_HELPER_DEPTH = 4
_MAX_TEXT_DEPTH = 4


class ModelCall(NamedTuple):
    expr: BoundExpr
    framework: str
    is_run: bool = False  # a framework's loop, as against one request
    lasts: bool = False  # the run's cap goes on counting when it is started again
    is_certain: bool = True  # no helper on the way first looks for work


class ModelCalls:
    def __init__(self) -> None:
        self._within: dict[Scope, ModelCall | None] = {}

    def made_by(self, call: ir.Call, frame: Frame, depth: int = 0) -> ModelCall | None:
        callbacks = [item.value for item in call.items if isinstance(item.value, ir.Function)]
        if name_suggests("inert", syntax.spelled(call.callee)) and not callbacks:
            return None
        if not frame.context.program.may_ask_model(call, frame.scope):
            return None
        if found := _direct(call, frame):
            return found
        frames = calls.entered(call, frame) + [frame.inner(frame.scope.index.inner[node]) for node in callbacks]
        frames += [counting.frame_of(closure) for closure in _handed_over(call, frame)]
        return next(filter(None, (self.within(entered, depth + 1) for entered in frames)), None)

    def within(self, frame: Frame, depth: int = 0) -> ModelCall | None:
        scope = frame.scope
        if scope in self._within or depth > MAX_HELPER_DEPTH:
            return self._within.get(scope)
        self._within[scope] = None
        reachable = (call for call in scope.index.calls if variables.is_reachable(call, frame))
        for call in reachable:
            if (found := self.made_by(call, frame, depth)) is not None:
                self._within[scope] = found._replace(is_certain=found.is_certain and _comes_first(call, scope))
                break
        return self._within[scope]


def _comes_first(call: ir.Call, scope: Scope) -> bool:
    is_conditional = any(not isinstance(construct, ir.Try) for construct, _ in syntax.guards(call))
    earlier = (
        syntax.spelled(other.callee)
        for other in scope.index.calls
        if other.order < call.order and not syntax.is_discarded(other)
    )
    fetches = any(not name_suggests("inert", name) and not name.rpartition(".")[2][:1].isupper() for name in earlier)
    return not (is_conditional or fetches or any(branch.order < call.order for branch in scope.index.early_exits))


def _only_reads(call: ir.Call, frame: Frame) -> bool:
    """Whether it reads the replies of a session to which nothing is sent in the same loop."""
    if not name_suggests("waits_for_input", syntax.last_name(call.callee)):
        return False
    around = next(
        (node for node in syntax.ancestors(call) if isinstance(node, ir.Loop) and node.test is not None), None
    )
    sends = (other for other in frame.scope.index.calls if name_suggests("starts_turn", syntax.last_name(other.callee)))
    return not any(around is None or syntax.is_within(send, around) for send in sends)


def _handed_over(call: ir.Call, frame: Frame) -> Iterator[Closure]:
    """Functions given to something that calls them, such as `asyncio.to_thread` or a tracing wrapper."""
    if name_suggests("calls_argument", syntax.last_name(call.callee)):
        yield from _functions_given(Invocation(call, frame))
    for target, _ in calls.targets(call, frame) if isinstance(call.callee, ir.Name) else ():
        yield from wrapped(target.parent) if isinstance(target, External) and target.name.endswith(".__call__") else ()


def wrapped(wrapper: Value | None) -> Iterator[Closure]:
    """The project's function within `wrap(function)`."""
    if isinstance(wrapper, External) and wrapper.invocation is not None:
        yield from _functions_given(wrapper.invocation)


def _functions_given(invocation: Invocation) -> Iterator[Closure]:
    given = (expressions.evaluate(item.value, invocation.frame) for item in invocation.call.items[:2])
    return (root for value in given for root in values.roots(value) if isinstance(root, Closure))


def _direct(call: ir.Call, frame: Frame) -> ModelCall | None:
    catalog, expr = frame.context.program.catalog, BoundExpr(call, frame)
    made = (use for use in uses.made_by(catalog.entries, call, frame, catalog.entry_endings) if not use.spec.runs)
    for use in (*uses.run_by(call, frame), *made):
        if use.spec.starts and not use.spec.resends and not _only_reads(call, frame):
            cause = judging.judge(use).cause.innermost if use.run is not None else None
            lasts = bool(cause and cause.cap and cause.cap.lasts) or options.any_may_be_true(use, use.spec.resumes_if)
            return ModelCall(expr, use.spec.framework.name, _loops(use), lasts)
    callees = [call.callee]
    if name_suggests("calls_argument", syntax.last_name(call.callee)):
        callees = [item.value for item in call.items[:2] if isinstance(item.value, ir.Member)]
    for callee in callees:
        if (model := next(_models(callee, Invocation(call, frame)), None)) is not None:
            return ModelCall(expr, model.framework.name)
    return None


def _loops(use: Use[Entry]) -> bool:
    if use.spec.single_step and all(read_cap(use, cap).state is State.ABSENT for cap in use.spec.caps if cap.default):
        return False
    return can_loop.why_it_cannot_loop(use) != can_loop.NO_TOOLS


def _models(callee: ir.Node, invocation: Invocation) -> Iterator[Model]:
    frame = invocation.frame
    catalog = frame.context.program.catalog
    found = values.roots(expressions.evaluate(callee, frame))
    for root in found:
        if isinstance(root, External):
            yield from catalog.models.find(f"{root.name}.__call__" if root.name.endswith(")") else root.name)
    if isinstance(callee, ir.Member):
        for part in _piped(expressions.evaluate(callee.owner, frame)):
            yield from catalog.models.find(f"{part.name}.{callee.name}")
    if any(isinstance(root, Unknown | External) for root in found):
        yield from (
            model for model in catalog.model_endings.find(f"x.{syntax.trail(callee)}") if _fits(model, invocation)
        )


def _piped(value: Value) -> Iterator[External]:
    """The objects in `prompt | model | parser`."""
    for root in values.roots(value):
        if isinstance(root, values.Combined):
            for side in (root.left, root.right):
                yield from (*classes.externals(side), *_piped(side))


def _fits(model: Model, invocation: Invocation) -> bool:
    call, frame = invocation.call, invocation.frame
    if model.urls:
        texts = (text for item in call.items[:2] for text in texts_in(item.value, frame))
        return any(url in text for text in texts for url in model.urls)
    given = [
        *options.written_keys(values.Keywords(invocation)),
        *options.written_keys(arguments.argument(invocation, None, 0)),
    ]
    return not model.keywords or any(keyword in given for keyword in model.keywords)


def texts_in(node: ir.Node, frame: Frame, depth: int = 0) -> Iterator[str]:
    """The constant pieces of a string that is put together at run time."""
    for part in ir.walk(node):
        if isinstance(part, ir.Literal | ir.Name | ir.Member):
            known = [text for root in values.roots(expressions.evaluate(part, frame)) if (text := values.text(root))]
            yield from known
            home = frame.scope.declaring(part.id) if isinstance(part, ir.Name) and not known else None
            for event in home.index.events.get(syntax.dotted(part), ()) if home and depth < _MAX_TEXT_DEPTH else ():
                is_text = isinstance(event.value, ir.Template | ir.Operation | ir.Literal)
                if home and event.kind == "assign" and event.value is not None and is_text and not event.path:
                    yield from texts_in(event.value, frame.enclosing(home), depth + 1)
