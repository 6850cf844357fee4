"""Whether a timer stands behind a cancel signal, or ends the process."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.candidates import calls_named
from flake8_agentcap.analysis.runs.amounts import held_to_ceiling
from flake8_agentcap.analysis.runs.states import Reading, State, either, strongest
from flake8_agentcap.catalog.model import Unit
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.inference import arguments, expressions, operators, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import External, Invocation, Value
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.scopes import Scope

# The position of each timer's delay, and its unit.
_TIMERS: dict[str, tuple[int, Unit]] = {
    "setTimeout": (1, "milliseconds"),
    "Timer": (0, "seconds"),
    "call_later": (0, "seconds"),
}
_FIRES = frozenset({"abort", "set", "cancel"})
_UNTIMED = Reading(State.UNKNOWN, note="no timer fires it")


def read_signal(signal: Value) -> Reading:
    found = [_read(root) if isinstance(root, External) else _UNTIMED for root in values.roots(signal)]
    return either(found or [_UNTIMED])._replace(origin=values.origin(signal))


def is_timed(signal: Value) -> bool:
    return read_signal(signal).state is State.SET


def has_a_watchdog(loop: ir.Node, frame: Frame) -> bool:
    """Whether its function first sets an alarm, or a timer that ends the process."""
    earlier = (one for one in frame.scope.index.calls if one.order < loop.order and not syntax.is_within(one, loop))
    return any(syntax.spelled(call) == "signal.alarm" or _ends_the_process(call, frame) for call in earlier)


def _ends_the_process(timer: ir.Call, frame: Frame) -> bool:
    nodes = _run_by(Invocation(timer, frame)) if syntax.last_name(timer.callee) in _TIMERS else ()
    return any(syntax.dotted(node) in ("os._exit", "process.exit") for node in nodes)


def _read(signal: External) -> Reading:
    if signal.invocation is not None and signal.name.endswith("AbortSignal.timeout()"):
        return _after(signal.invocation, 0, "milliseconds")
    if signal.invocation is not None and signal.name.endswith("AbortSignal.any()"):
        sources = options.elements(arguments.argument(signal.invocation, None, 0))
        return strongest([_UNTIMED, *map(read_signal, sources)])
    source = signal.parent if signal.name.endswith(".signal") else signal
    return next(_timers(source.invocation), _UNTIMED) if source and source.invocation else _UNTIMED


def _after(timer: Invocation, position: int, unit: Unit) -> Reading:
    reading = Reading(State.SET, amount=values.number(arguments.argument(timer, None, position)), unit=unit)
    return held_to_ceiling(reading, timer.frame.context.program.settings)


def _timers(made: Invocation) -> Iterator[Reading]:
    """The timers that fire the controller which this call makes."""
    holder = next((node for node in syntax.ancestors(made.call) if isinstance(node, ir.Assign)), None)
    name = syntax.last_name(holder.target) if holder else ""
    timers = _timers_in(made.frame.context.program, made.frame).get(name, ()) if name else ()
    sure = (timer for timer in timers if _is_always_set(timer.call, timer.frame.scope, made))
    return (_after(timer, *_TIMERS[syntax.last_name(timer.call.callee)]) for timer in sure)


def _is_always_set(timer: ir.Call, scope: Scope, controller: Invocation) -> bool:
    """Whenever the controller is made: not only on some branch, or in a handler."""
    for construct, arm in set(syntax.guards(timer)) - set(syntax.guards(controller.call)):
        test = syntax.condition_of(construct)
        is_taken = test is not None and operators.holds(test, controller.frame.inner(scope)) is (not arm)
        if not is_taken and not (isinstance(construct, ir.Try) and not arm):
            return False
    if scope is controller.frame.scope or scope.outer is None:
        return scope is controller.frame.scope
    promise = syntax.handed_to(scope.function, "Promise")
    return promise is not None and _is_always_set(promise, scope.outer, controller)


@memoized
def _timers_in(program: Program, frame: Frame) -> dict[str, list[Invocation]]:
    """By the name of each controller that they fire."""
    found: dict[str, list[Invocation]] = {}
    for call, scope in calls_named(frame.scope, _TIMERS):
        if syntax.last_name(call.callee) and not _is_called_off(call, scope, frame.scope):
            timer = Invocation(call, frame.inner(scope))
            for controller in _fired_by(timer):
                found.setdefault(controller, []).append(timer)
    return found


def _is_called_off(timer: ir.Call, scope: Scope, home: Scope) -> bool:
    """While the run goes on. An idle timer is put off, so it bounds only a pause; another only the first answer."""
    name = syntax.dotted(timer.parent.target) if isinstance(timer.parent, ir.Assign) else ""
    if not name:
        return False
    if any(syntax.dotted(call.callee) == f"{name}.refresh" for call, _ in home.calls_to("refresh")):
        return True
    found = (call for word in ("clearTimeout", "cancel") for call in scope.calls_by_name.get(word, ()))
    for call in (call for call in found if syntax.mentions(call, {name})):
        loops = [outer for outer in syntax.ancestors(call) if isinstance(outer, ir.Loop)]
        if call.order < timer.order:
            if scope is not home or any(isinstance(outer, ir.Loop) for outer in syntax.ancestors(timer)):
                return True
        elif loops and not syntax.is_within(timer, loops[0]) and not _then_leaves(call, loops[0]):
            return True
    return False


def _then_leaves(call: ir.Call, loop: ir.Loop) -> bool:
    later = (node for node in ir.walk(*loop.body) if node.order > call.order)
    ways = (node for node in later if isinstance(node, ir.Jump) or syntax.leaves(node, loop))
    sure = next((node for node in ways if set(syntax.guards(node)) <= set(syntax.guards(call))), None)
    return sure is not None and syntax.leaves(sure, loop)


def _run_by(timer: Invocation) -> Iterator[ir.Node]:
    """Its arguments, and the code of those that are functions."""
    yield from ir.walk(timer.call)
    for item in timer.call.items:
        for callback in call_graph.functions_of(expressions.evaluate(item.value, timer.frame)):
            yield from callback.scope.nodes


def _fired_by(timer: Invocation) -> set[str]:
    firing = (node for node in _run_by(timer) if isinstance(node, ir.Member) and node.name in _FIRES)
    return {syntax.last_name(node.owner) for node in firing if _is_sure_to_fire(node, timer.call)}


def _is_sure_to_fire(firing: ir.Member, timer: ir.Call) -> bool:
    """A test before it may only ask about the controller itself."""
    tests = () if syntax.is_within(firing, timer) else (syntax.condition_of(one) for one, _ in syntax.guards(firing))
    return all(syntax.mentions(test, {syntax.dotted(firing.owner)}) for test in tests if test is not None)
