"""Whether something ends a run by calling a method of its agent, such as `abort()`."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis import uses
from flake8_agentcap.analysis.candidates import calls_named
from flake8_agentcap.analysis.runs.amounts import held_to_ceiling
from flake8_agentcap.analysis.runs.states import NOT_SET, Reading, State, strongest
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.model import Entry
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.inference import arguments, calls, expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import External, Invocation

_TIMERS = ("global.setTimeout", "timers.setTimeout")
_SIGNAL_LISTENER = "addEventListener"


def read_stop_methods(use: Use[Entry]) -> Reading:
    """A timer that calls one is a cap, and a count or a cancel signal may be. A person who stops it by hand is none."""
    if not use.spec.stopped_by:
        return NOT_SET
    homes = list(dict.fromkeys(start.frame for start in (use.run, use.origin) if start is not None))
    tops = dict.fromkeys(home.scope.top for home in homes)
    found: list[Reading] = []
    for top in tops:
        for call, scope in calls_named(top, ("setTimeout", _SIGNAL_LISTENER)):
            frame = next((home for home in homes if home.scope is scope), None)
            found += _by_callback(use, Invocation(call, frame or use.frame.context.frame(scope)), is_beside=bool(frame))
        for call, scope in calls_named(top, use.spec.stopped_by):
            if _is_after_a_comparison(call) and _stops(use, call, use.frame.context.frame(scope)):
                found.append(Reading(State.UNKNOWN, note=f"a count may call `{syntax.spelled(call.callee)}`"))
    return strongest(found)


def _by_callback(use: Use[Entry], setter: Invocation, *, is_beside: bool) -> Iterator[Reading]:
    """`is_beside`: it is set by the function that makes or runs the agent."""
    is_timer = any(isinstance(root, External) and root.name in _TIMERS for root, _ in calls.targets(*setter[:2]))
    if not is_timer and syntax.last_name(setter.call.callee) != _SIGNAL_LISTENER:
        return
    if not is_timer and values.text(arguments.argument(setter, None, 0)) != "abort":
        return
    for callback in call_graph.functions_of(arguments.argument(setter, None, 0 if is_timer else 1)):
        for frame in call_graph.below(call_graph.frame_of(callback)):
            for call in (call for call in frame.scope.index.calls if _stops(use, call, frame)):
                name = syntax.spelled(call.callee)
                if is_timer and is_beside and not syntax.guards(call) and _precedes_the_run(setter, use.run):
                    delay = values.number(arguments.argument(setter, None, 1))
                    timer = Reading(State.SET, amount=delay, unit="milliseconds", name=name)
                    yield held_to_ceiling(timer, frame.context.program.settings)
                else:
                    yield Reading(State.UNKNOWN, note=f"a {'timer' if is_timer else 'signal'} may call `{name}`")


def _precedes_the_run(timer: Invocation, run: Invocation | None) -> bool:
    """On every path to it. A run that is not awaited at once may be followed by its timer too."""
    if run is None or run.frame.scope is not timer.frame.scope:
        return not syntax.guards(timer.call)
    is_in_time = timer.call.order < run.call.order or syntax.consumer(run.call) is run.call.parent
    return is_in_time and set(syntax.guards(timer.call)) <= set(syntax.guards(run.call))


def _stops(use: Use[Entry], call: ir.Call, frame: Frame) -> bool:
    if not isinstance(call.callee, ir.Member) or call.callee.name not in use.spec.stopped_by:
        return False
    receivers = uses.objects(expressions.evaluate(call.callee.owner, frame), frame)
    # Where only the type of either is known, they may be the same object.
    return any(
        other.spec is use.spec and (other.origin is None or use.origin is None or other.origin.call is use.origin.call)
        for other in receivers
    )


def _is_after_a_comparison(call: ir.Call) -> bool:
    tests = filter(None, (syntax.condition_of(construct) for construct, _ in syntax.guards(call)))
    return any(isinstance(node, ir.Operation) and node.operator in syntax.ORDERINGS for node in ir.walk(*tests))
