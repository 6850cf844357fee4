"""The languages' own functions and methods that pass options along."""

from __future__ import annotations

import math
from collections.abc import Callable

from flake8_agentcap import ir
from flake8_agentcap.semantic.inference import (
    arguments,
    calls,
    containers,
    expressions,
    members,
    mutations,
    operators,
    values,
)
from flake8_agentcap.semantic.inference.values import (
    ABSENT,
    Const,
    External,
    Invocation,
    Items,
    Unknown,
    Updated,
    Value,
)

# Mostly one of the project's own objects, so not to be taken for a library's.
_AMBIENT = Unknown("it is whatever the running task has set")


def _first(invocation: Invocation) -> Value:
    return arguments.argument(invocation, None, 0)


def _merged(invocation: Invocation) -> Value:
    first = _first(invocation)
    return values.Keywords(invocation) if first is ABSENT else mutations.updated_with(first, invocation, 1)


def _converted(convert: Callable[[float], float]) -> Callable[[Invocation], Value]:
    def result(invocation: Invocation) -> Value:
        given = _first(invocation)
        if isinstance(given, Const) and isinstance(given.value, str | int | float):
            try:
                return Const(convert(float(given.value)), invocation.expr)
            except (ValueError, OverflowError):
                return expressions.COMPUTED
        return values.union([_unknown(given), *(one for one in values.roots(given) if values.number(one) == math.inf)])

    return result


def _power(invocation: Invocation) -> Value:
    return operators.binary("**", _first(invocation), arguments.argument(invocation, None, 1), invocation.expr)


def _extreme(pick: Callable[[list[float]], float]) -> Callable[[Invocation], Value]:
    def result(invocation: Invocation) -> Value:
        given = [values.number(expressions.force(item)) for item in arguments.positional(invocation).items]
        known = [amount for amount in given if amount is not None]
        return Const(pick(known), invocation.expr) if known and len(known) == len(given) else expressions.COMPUTED

    return result


def _unknown(value: Value) -> Value:
    root = next((root for root in values.roots(value) if isinstance(root, Unknown | External)), expressions.COMPUTED)
    return members.external_unknown(root) if isinstance(root, External) else root


def _attribute(invocation: Invocation) -> Value:
    key = values.text(arguments.argument(invocation, None, 1))
    if key is None:
        return expressions.COMPUTED
    default = values.otherwise(arguments.argument(invocation, None, 2), expressions.COMPUTED)
    return values.otherwise(members.get(_first(invocation), key), default)


def _field_default(invocation: Invocation) -> Value:
    factory = values.sole(arguments.argument(invocation, "default_factory", None))
    if isinstance(factory, values.Closure):
        return calls.result_of_any(factory)
    no_arguments = Invocation(
        ir.Call(invocation.call.line, invocation.call.column, invocation.call, []), invocation.frame
    )
    if isinstance(factory, values.ClassValue):
        return values.Instance(factory, no_arguments)
    if isinstance(factory, External):
        return function_result(factory.name, no_arguments) or External(f"{factory.name}()", invocation=no_arguments)
    return values.otherwise(arguments.argument(invocation, "default", 0), expressions.COMPUTED)


def _record_values(invocation: Invocation) -> Value:
    known, complete = containers.entries(_first(invocation))
    return Items(tuple(known.values()), complete)


def _as_list(invocation: Invocation) -> Value:
    return containers.elements(_first(invocation))


def _memoised(invocation: Invocation) -> Value:
    factory = values.sole(_first(invocation))
    return calls.result_of_any(factory) if isinstance(factory, values.Closure) else expressions.COMPUTED


_FUNCTIONS: dict[str, Callable[[Invocation], Value]] = {
    **dict.fromkeys(
        (
            "copy.copy",
            "copy.deepcopy",
            "dataclasses.asdict",
            "global.vars",
            "global.structuredClone",
            "global.Object.freeze",
            "global.Promise.resolve",
            "types.MappingProxyType",
            "util.promisify",
            "contextlib.aclosing",
            "react.useCallback",
        ),
        _first,
    ),
    **dict.fromkeys(
        ("global.dict", "global.Object.assign", "dataclasses.replace", "copy.replace", "types.SimpleNamespace"), _merged
    ),
    **dict.fromkeys(("global.list", "global.tuple", "global.Array.from"), _as_list),
    **dict.fromkeys(("global.int", "global.parseInt", "global.Math.floor"), _converted(int)),
    **dict.fromkeys(("global.float", "global.Number"), _converted(float)),
    **dict.fromkeys(("global.pow", "math.pow", "global.Math.pow"), _power),
    **dict.fromkeys(("global.min", "global.Math.min"), _extreme(min)),
    **dict.fromkeys(("global.max", "global.Math.max"), _extreme(max)),
    **dict.fromkeys(("dataclasses.field", "pydantic.Field", "attrs.field"), _field_default),
    **dict.fromkeys(("contextvars.ContextVar().get", "async_hooks.AsyncLocalStorage().getStore"), lambda _: _AMBIENT),
    "functools.partial": lambda invocation: values.Partial(_first(invocation), invocation),
    "global.getattr": _attribute,
    "global.Object.values": _record_values,
    "react.useMemo": _memoised,
    "typing.cast": lambda invocation: arguments.argument(invocation, None, 1),
}
_COPIES = frozenset({"copy", "model_copy", "model_dump", "clone"})
_METHODS = _COPIES | {
    "get",
    "pop",
    "bind",
    "concat",
    "flat",
    "values",
    "items",
    "enter_async_context",
    "enter_context",
    "then",
}


def function_result(name: str, invocation: Invocation) -> Value | None:
    known = _FUNCTIONS.get(name)
    return None if known is None else values.otherwise(known(invocation), expressions.COMPUTED)


def method_result(callee: ir.Member, invocation: Invocation) -> Value | None:
    """The result of a method of a dict, list, function or options object; None for any other."""
    method = callee.name
    if method not in _METHODS:
        return None
    if method.startswith("enter_"):
        return values.otherwise(_first(invocation), expressions.COMPUTED)
    owner = expressions.evaluate(callee.owner, invocation.frame)
    if isinstance(values.sole(members.get(owner, method)), values.Closure):
        return None
    if method == "then":
        return _after_promise(callee.owner, invocation)
    if method in _COPIES:
        changes = arguments.argument(invocation, "update", None)
        return mutations.updated_with(owner, invocation) if method == "clone" else Updated(owner, None, changes)
    if method == "bind":
        return values.Partial(owner, invocation) if _is_function(owner, invocation) else None
    if method == "flat":
        return containers.flattened(owner)
    if method == "concat":
        return containers.concatenated(owner, _first(invocation))
    if not containers.is_record(owner):
        return None
    if method in ("values", "items"):
        known, complete = containers.entries(owner)
        pairs = (Items((Const(key), entry)) if method == "items" else entry for key, entry in known.items())
        return Items(tuple(pairs), complete)
    key = _first(invocation)
    name = values.text(key)
    default = values.otherwise(arguments.argument(invocation, None, 1), Const(None, invocation.expr))
    if name is None:
        return values.union([containers.indexed(owner, key), default])
    return values.otherwise(members.get(owner, name), default)


def _after_promise(promise: ir.Node, invocation: Invocation) -> Value | None:
    """`import("m").then((module) => module.name)`. A promise stands for its value."""
    callback = values.sole(_first(invocation))
    if not isinstance(callback, values.Closure):
        return None
    handed = ir.Call(promise.line, promise.column, invocation.call, [ir.Item(promise.line, promise.column, promise)])
    return calls.returned(calls.enter(callback, Invocation(handed, invocation.frame)))


def _is_function(owner: Value, invocation: Invocation) -> bool:
    """JavaScript's `f.bind(self)`, as against a chat model's `bind(tools=…)`."""
    root = values.sole(owner)
    unbuilt = isinstance(root, External) and not root.name.endswith(")")
    return invocation.frame.scope.module.language != "python" and (unbuilt or isinstance(root, values.Closure))
