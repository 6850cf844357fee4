"""The result of a call."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.catalog.model import Trait
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import (
    builtins,
    classes,
    context,
    data_files,
    expressions,
    members,
    registries,
    values,
    variables,
)
from flake8_agentcap.semantic.inference.values import Closure, Const, External, Invocation, Unknown, Value, union

_MAX_WRAPPERS = 3  # objects around each other that pass on the same property
_TOO_DEEP = Unknown("its helpers nest too deeply to follow")


def targets(call: ir.Call, frame: context.Frame) -> Iterator[tuple[Value, Invocation]]:
    """Each thing that the call may run, with the arguments that it gets."""
    return _targets(expressions.evaluate(call.callee, frame), Invocation(call, frame), 0)


def _targets(callee: Value, invocation: Invocation, depth: int) -> Iterator[tuple[Value, Invocation]]:
    for root in values.roots(callee):
        if depth > context.MAX_CALL_DEPTH:
            yield _TOO_DEEP, invocation
        elif isinstance(root, values.Partial):
            yield from _targets(root.callee, _after(root.invocation, invocation), depth + 1)
        elif isinstance(root, values.Instance):
            yield from _targets(classes.member(root, "__call__", callee), invocation, depth + 1)
        elif isinstance(root, values.Super):
            yield from _targets(classes.member(root, classes.INITIALISER, callee), invocation, depth + 1)
        elif isinstance(root, values.ModuleValue):
            yield from _targets(members.get(root, "default"), invocation, depth + 1)
        elif isinstance(root, External) and root.name.endswith(")"):
            yield External(f"{root.name}.__call__", root, callee), invocation
        elif isinstance(root, External):
            yield data_files.constructor(root, invocation) or (root, invocation)
        elif not isinstance(root, Const):
            yield root, invocation


def has_trait(call: ir.Call, frame: context.Frame, trait: Trait) -> bool:
    """For a library's function."""
    names = (target.name for target, _ in targets(call, frame) if isinstance(target, External))
    return any(trait in traits for name in names for traits in frame.context.program.catalog.traits.find(name))


def _after(earlier: Invocation, invocation: Invocation) -> Invocation:
    return invocation._replace(preset=earlier if invocation.preset is None else _after(earlier, invocation.preset))


def entered(call: ir.Call, frame: context.Frame) -> list[context.Frame]:
    """A frame for each of the project's functions that the call may run."""
    found = (enter(target, given) for target, given in targets(call, frame) if isinstance(target, Closure))
    return [inner for inner in found if inner is not None]


def enter(closure: Closure, invocation: Invocation | None) -> context.Frame | None:
    """A frame for one call, or with no invocation for any call. None past the depth limit and in recursion."""
    caller: context.Frame | None = invocation.frame if invocation else closure.outer
    depth = caller.depth + 1 if caller else 0
    while invocation is not None and caller is not None and caller.invocation is not None:
        if caller.invocation.call is invocation.call:
            return None
        caller = caller.invocation.frame
    if depth > context.MAX_CALL_DEPTH:
        return None
    return context.Frame(closure.outer.context, closure.scope, closure.outer, invocation, closure.receiver, depth)


def result(call: ir.Call, frame: context.Frame) -> Value:
    if isinstance(call.callee, ir.Member) and (known := builtins.method_result(call.callee, Invocation(call, frame))):
        return known
    found = union(_result(target, invocation) for target, invocation in targets(call, frame))
    return expressions.COMPUTED if found is values.NOTHING else found


def _result(target: Value, invocation: Invocation) -> Value:
    if isinstance(target, Closure):
        is_alike = not invocation.frame.context.program.decides_tests and not target.scope.function.parameters
        return result_of_any(target) if is_alike else returned(enter(target, invocation))
    if isinstance(target, values.ClassValue):
        return classes.construct(target, invocation)
    if isinstance(target, External):
        known = builtins.function_result(target.name, invocation) or data_files.loaded(target, invocation)
        known = known or registries.looked_up(target, invocation)
        return known or External(f"{target.name}()", target.parent, target.owner, invocation)
    return target.part() if isinstance(target, Unknown) else expressions.COMPUTED


def result_of_any(function: Closure) -> Value:
    """For a function with no parameters, such as a property."""
    if (key := (function.scope, function.receiver)) not in function.outer.memo:
        function.outer.memo[key] = implied_result(function, None)
    return function.outer.memo[key]


def implied_result(function: Closure, invocation: Invocation | None) -> Value:
    """No call stands for this one in the source, so none marks a recursion."""
    running = function.outer.context.implied
    if running.count(function.scope) >= _MAX_WRAPPERS:
        return expressions.CIRCULAR
    running.append(function.scope)
    try:
        return returned(enter(function, invocation))
    finally:
        running.pop()


def returned(frame: context.Frame | None) -> Value:
    if frame is None:
        return _TOO_DEEP
    index, function = frame.scope.index, frame.scope.function
    if index.yields:
        if not any("contextmanager" in syntax.last_name(mark) for mark in function.decorators):
            return Unknown(f"it is produced by the generator `{function.name}`")
        results: list[ir.Node | None] = [next(iter(found.operands), None) for found in index.yields]
    else:
        results = [found.value for found in index.returns if variables.is_reachable(found, frame)]
    if not results:
        value: Value = Unknown(f"`{function.name}` is not implemented here")
    else:
        value = union(Const(None) if node is None else expressions.evaluate(node, frame) for node in results)
    return value if frame.outer is None else classes.narrowed(value, function.returns, frame.outer)
