"""The members of objects: what the program stored, and what the object has of itself."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from flake8_agentcap import ir
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import (
    arguments,
    classes,
    containers,
    environment,
    expressions,
    modules,
    mutations,
    operators,
    values,
    variables,
)
from flake8_agentcap.semantic.inference.values import (
    ABSENT,
    NOTHING,
    BoundExpr,
    Const,
    External,
    Mapping,
    Unknown,
    Value,
    union,
)

if TYPE_CHECKING:
    from flake8_agentcap.semantic.inference.context import Frame

_INFINITY = float("inf")
_CONSTANTS = {
    "math.inf": _INFINITY,
    "numpy.inf": _INFINITY,
    "sys.maxsize": 2**63 - 1,
    "sys.float_info.max": sys.float_info.max,
    "global.Number.MAX_SAFE_INTEGER": 2**53 - 1,
    "global.Number.MAX_VALUE": sys.float_info.max,
    "global.Number.POSITIVE_INFINITY": _INFINITY,
}


def key_of(member: ir.Member, frame: Frame) -> str | None:
    return member.name if member.key is None else values.text(expressions.evaluate(member.key, frame))


def read(member: ir.Member, frame: Frame) -> Value:
    if member.name is not None and isinstance(member.owner, ir.Name) and frame.scope.is_receiver(member.owner):
        return variables.read(f"{member.owner.id}.{member.name}", member, frame)
    owner = expressions.evaluate(member.owner, frame)
    if (key := key_of(member, frame)) is None:
        return containers.indexed(owner, expressions.evaluate(member.key, frame) if member.key else ABSENT)
    value = _method(owner, key) if member.name is not None and syntax.is_callee(member) else get(owner, key)
    if frame.scope.module.language == "python":
        # Python would raise, so the entry must come from somewhere that was not followed.
        value = values.otherwise(value, NOTHING)
        return Unknown(f"`{key}` is set elsewhere") if value is NOTHING else value
    undefined = Const(ir.UNDEFINED, BoundExpr(member, frame))
    return values.otherwise(value, undefined)


def get(value: Value, key: str) -> Value:
    """The member, or ABSENT."""
    found = stored(value, key)
    if not values.may_be_absent(found):
        return found
    return values.otherwise(found, union(_inherent(root, key, value) for root in values.roots(value)))


def _method(value: Value, key: str) -> Value:
    """As `get`, but a function that is handed an object is not taken to replace its methods."""
    roots = []
    for layer in values.layers(value):
        if isinstance(layer, Mapping | values.Keywords) or (
            isinstance(layer, values.Updated) and layer.key in (key, None)
        ):
            return get(value, key)
        if not isinstance(layer, values.Changed):
            roots.append(layer)
    return union(_inherent(root, key, value) for root in roots)


def stored(value: Value, key: str) -> Value:
    """What the program itself put at that key, or ABSENT."""
    if not isinstance(value, values.Changed):
        return _stored(value, key)
    if key not in value.stored:
        value.stored[key] = _stored(value, key)
    return value.stored[key]


def _stored(value: Value, key: str) -> Value:
    found: list[Value] = []
    while isinstance(value, values.Changed):
        if key in value.stored:
            return union([*found, value.stored[key]])
        if isinstance(value, values.Passed):
            value = mutations.after_call(value)
            continue
        if isinstance(value, values.Updated) and value.key in (key, None):
            given = expressions.force(value.value)
            entry = given if value.key else spread_entry(given, key)
            if value.key or not values.may_be_absent(entry):
                return union([*found, entry])
            found.append(values.otherwise(entry, NOTHING))
        value = value.base
    if isinstance(value, values.Keywords) and key not in value.taken:
        return union([*found, arguments.argument(value.invocation, key, None)])
    if not isinstance(value, values.Union | Mapping):
        return union([*found, ABSENT])
    if key not in value.stored:
        value.stored[key] = expressions.CIRCULAR
        if isinstance(value, Mapping):
            value.stored[key] = entry_of(value.record.items, key, value.frame)
        else:
            value.stored[key] = union(stored(option, key) for option in value.options)
    return union([*found, value.stored[key]])


def entry_of(items: list[ir.Item], key: str, frame: Frame, spread: str | None = None) -> Value:
    """The last entry or keyword argument of that name, looking into spreads."""
    found: list[Value] = []
    for item in reversed(items):
        if item.spread:
            if spread not in (None, item.spread):
                continue
            entry = spread_entry(expressions.evaluate(item.value, frame), key)
        elif item.key is not None:
            computed = expressions.evaluate(item.key, frame)
            if isinstance(computed, Const):
                entry = expressions.evaluate(item.value, frame) if computed.value == key else ABSENT
            else:
                entry = union([ABSENT, Unknown("its keys are computed at run time")])
        elif item.name == key:
            entry = expressions.evaluate(item.value, frame)
        else:
            continue
        if not values.may_be_absent(entry):
            return union([*found, entry])
        found.append(values.otherwise(entry, NOTHING))
    return union([*found, ABSENT])


def spread_entry(source: Value, key: str) -> Value:
    """What a spread of `source` gives at that key. An unknown source may also give nothing."""
    entry = option(source, key)
    return union([entry, ABSENT]) if isinstance(entry, Unknown) and stored(source, key) is ABSENT else entry


def option(value: Value, key: str) -> Value:
    """The member of an options object: unlike `get`, it knows that a framework's record holds only its arguments."""
    found = stored(value, key)
    if not values.may_be_absent(found):
        return found
    return values.otherwise(found, union(_given(root, key, value) for root in values.roots(value)))


def _given(root: Value, key: str, whole: Value) -> Value:
    if root is ABSENT or isinstance(root, Const):
        return ABSENT
    external = classes.external_view(root) if isinstance(root, values.Instance) else root
    if not isinstance(external, External):
        return _inherent(root, key, whole)
    if external.invocation is not None and is_framework_object(external):
        return constructed(root, external.invocation, key, None)
    return external_unknown(external) if root is external else _inherent(root, key, whole)


def is_framework_object(external: External) -> bool:
    """Whether a framework's class built it, so that it holds what it was given."""
    built = external.invocation
    return bool(
        built and operators.is_object(external) and built.frame.context.program.catalog.is_framework(external.name)
    )


def constructed(root: Value, invocation: values.Invocation, key: str, position: int | None) -> Value:
    """A constructor's option: a keyword, an entry of its one record, or a subclass's field."""
    given = arguments.argument(invocation, key, position)
    if given is ABSENT and position is None:
        first = arguments.argument(invocation, None, 0)
        if containers.is_record(first) or invocation.frame.scope.module.language != "python":
            given = option(first, key)
    return classes.field(root, key, given) if isinstance(root, values.Instance) else given


def external_unknown(external: External) -> Unknown:
    if (variable := environment.unknown(external)) is not None:
        return variable
    return Unknown(f"it comes from `{external.name.removeprefix('global.')[:60]}`, outside the project")


def _inherent(root: Value, key: str, whole: Value) -> Value:
    match root:
        case External():
            return external_member(root, key, whole)
        case values.Instance() | values.ClassValue() | values.Super():
            return classes.member(root, key, whole)
        case values.ModuleValue():
            return modules.member(root, key)
        case Mapping() | values.Keywords():
            return ABSENT
        case Const() if values.is_null(root):
            return NOTHING if root is not whole else ABSENT
        case Const() if key == "value":
            return root  # an enumeration's member stands for its value
        case Unknown():
            return root.part()
    return ABSENT if root is ABSENT else expressions.COMPUTED


def external_member(root: External, key: str, whole: Value) -> Value:
    if key == "default" and not root.name.endswith(")"):
        return root
    name = f"{root.name}.{key}"
    if name in _CONSTANTS:
        return Const(_CONSTANTS[name])
    if root.invocation is not None and operators.is_object(root):
        for item in root.invocation.call.items:
            if item.name == key:
                return expressions.evaluate(item.value, root.invocation.frame)
    return External(name, root, whole)
