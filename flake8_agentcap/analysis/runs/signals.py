"""Whether a timer stands behind a cancel signal."""

from __future__ import annotations

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, syntax
from flake8_agentcap.analysis.candidates import calls_named
from flake8_agentcap.analysis.flow import arguments, values
from flake8_agentcap.analysis.flow.values import Foreign, Invocation, Value

_TIMERS = ("setTimeout", "Timer", "call_later")
_FIRES = frozenset({"abort", "set", "cancel"})


def is_timed(signal: Value) -> bool:
    found = values.roots(signal)
    return bool(found) and all(isinstance(root, Foreign) and _is_timed(root) for root in found)


def _is_timed(signal: Foreign) -> bool:
    if signal.name.endswith("AbortSignal.timeout()"):
        return True
    if signal.name.endswith("AbortSignal.any()") and signal.invocation is not None:
        return any(map(is_timed, options.elements(arguments.argument(signal.invocation, None, 0))))
    source = signal.parent if signal.name.endswith(".signal") else signal
    return source is not None and source.invocation is not None and _has_timer(source.invocation)


def _has_timer(made: Invocation) -> bool:
    holder = next((node for node in syntax.ancestors(made.call) if isinstance(node, ir.Assign)), None)
    name = syntax.last_name(holder.target) if holder else ""
    for timer, scope in calls_named(made.frame.scope, _TIMERS) if name else ():
        nodes = list(ir.walk(timer))
        callbacks = [scope.index.inner[node] for node in nodes if isinstance(node, ir.Function)]
        nodes += [node for callback in callbacks for node in ir.walk(*callback.body.statements)]
        if any(isinstance(n, ir.Member) and n.name in _FIRES and syntax.last_name(n.owner) == name for n in nodes):
            return True
    return False
