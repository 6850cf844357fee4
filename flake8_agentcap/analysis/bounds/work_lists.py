"""Taking from a list also tests it: from an empty one, Python raises and JavaScript gives `undefined`."""

from __future__ import annotations

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds import errors
from flake8_agentcap.analysis.bounds.inlining import Inliner
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.control_flow.graph import Node
from flake8_agentcap.semantic.control_flow.terms import SIZE, Computed, Constant, Operation, Origin, Place, Read

_TAKES = frozenset({"pop", "popleft", "shift"})


def source_of(builder: Inliner, call: ir.Call) -> Place | None:
    """The list of `tasks.shift()`. In Python only a function's own, since a library may fill any other."""
    called = syntax.as_method(call)
    if called is None or called[1] not in _TAKES or len(call.items) > 1 or syntax.is_discarded(call):
        return None
    is_by_key = any(isinstance(item.value, ir.Literal) and isinstance(item.value.value, str) for item in call.items)
    place = None if is_by_key else builder.object_at(called[0])
    return None if place is None or (_raises(builder) and builder.is_shared(place)) else place


def take(builder: Inliner, call: ir.Call, source: Place, result: Place) -> None:
    filled, empty, after = Node(), Node(), Node()
    builder.test(Operation(">", (Read(source.at(SIZE)), Constant(0))), call, filled, empty)
    builder.end = empty
    if _raises(builder):
        errors.throw(builder, "IndexError", "KeyError", "LookupError")
    else:
        builder.store(result, Constant(ir.UNDEFINED), call)
        builder.goto(after)
    builder.end = filled
    builder.change_collection(call, ())
    builder.store(result, Computed(Origin.PURE, (Read(source),), builder.bound(call)), call)
    builder.resume(after)


def _raises(builder: Inliner) -> bool:
    return builder.frame.scope.module.language == "python"
