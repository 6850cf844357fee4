"""A call's arguments, and the parameters that receive them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flake8_agentcap import ir
from flake8_agentcap.semantic.inference import classes, containers, expressions, members, values
from flake8_agentcap.semantic.inference.values import (
    ABSENT,
    NOTHING,
    Const,
    Definition,
    Invocation,
    Items,
    Unknown,
    Value,
)

if TYPE_CHECKING:
    from flake8_agentcap.semantic.inference.context import Frame


def positional(invocation: Invocation) -> Items:
    """The positional arguments, as far as their positions are certain."""
    items = invocation.call.items
    found = containers.expanded(items, invocation.frame)
    if not found.exact:
        certain = next((index for index, item in enumerate(items) if item.spread == "*"), len(items))
        found = Items(containers.expanded(items[:certain], invocation.frame).items, exact=False)
    if invocation.preset is None:
        return found
    preset = positional(invocation.preset)
    return Items(preset.items[1:] + found.items, found.exact) if preset.exact else Items(preset.items[1:], False)


def argument(invocation: Invocation, name: str | None, position: int | None) -> Value:
    """The argument given by that keyword or at that position, or ABSENT."""
    if position is not None:
        given = positional(invocation)
        if position < len(given.items):
            return expressions.force(given.items[position])
        if not given.exact and not any(item.name == name for item in invocation.call.items if name):
            return Unknown("its arguments are spread from a list that the source does not show")
    if name is None:
        return ABSENT
    found = members.entry_of(invocation.call.items, name, invocation.frame, spread="**")
    if invocation.preset is not None and values.may_be_absent(found):
        return values.otherwise(found, argument(invocation.preset, name, None))
    return found


def parameter_for(item: ir.Item, call: ir.Call, function: ir.Function) -> str | None:
    """The name of the parameter that receives this argument."""
    if item.name is not None:
        return item.name if any(parameter.name == item.name for parameter in function.parameters) else None
    position = call.items.index(item)
    if position >= len(function.parameters) or any(other.spread for other in call.items[: position + 1]):
        return None
    receiving = function.parameters[position]
    return None if receiving.spread or receiving.keyword_only else receiving.name


def parameter(name: str, frame: Frame) -> Value:
    """What the parameter receives in this frame; NOTHING if the name is not a parameter."""
    function = frame.scope.function
    position = next((index for index, found in enumerate(function.parameters) if found.name == name), None)
    if position is None or frame.outer is None:
        return NOTHING
    declared = function.parameters[position]
    if frame.invocation is None and position == 0 and (module := _awaited_module(function)) is not None:
        return expressions.evaluate(module, frame.outer)
    if frame.invocation is None:
        value = values.union([_open(declared, frame, frame.outer), *_framework_default(declared, frame.outer)])
    elif declared.spread == "*":
        given = positional(frame.invocation)
        return Items(given.items[position:], given.exact)
    elif declared.spread:
        return values.Keywords(frame.invocation, frozenset(other.name for other in function.parameters))
    else:
        value = argument(frame.invocation, name, None if declared.keyword_only else position)
        value = _with_default(value, declared, frame.outer)
    return value if declared.spread else classes.narrowed(value, declared.annotation, frame.outer)


def _awaited_module(function: ir.Function) -> ir.Import | None:
    """The import in `import("m").then(function)`."""
    match function.parent and function.parent.parent:
        case ir.Call(callee=ir.Member(name="then", owner=ir.Import() as module), items=[first, *_]):
            return module if first.value is function else None
    return None


def _with_default(value: Value, declared: ir.Parameter, outer: Frame) -> Value:
    def is_left_out(option: Value) -> bool:
        return option is ABSENT or (isinstance(option, Const) and option.value is ir.UNDEFINED)

    if not any(map(is_left_out, values.options(value))):
        return value
    default = Const(ir.UNDEFINED) if declared.default is None else expressions.evaluate(declared.default, outer)
    return values.union(default if is_left_out(option) else option for option in values.options(value))


def _framework_default(declared: ir.Parameter, outer: Frame) -> list[Value]:
    """In `constructor(run = query)`, only tests pass anything else."""
    default = expressions.evaluate(declared.default, outer) if isinstance(declared.default, ir.Name) else NOTHING
    is_entry = isinstance(default, values.External) and outer.context.program.catalog.entries.find(default.name)
    return [default] if is_entry else []


def _open(declared: ir.Parameter, frame: Frame, outer: Frame) -> Unknown:
    scope = frame.scope
    builds = scope.owner is not None and scope.function.name == classes.INITIALISER
    definition = Definition(scope.owner if builds and scope.owner else scope.function, outer.scope)
    frame.context.consulted.add(definition)
    what = "an argument" if declared.name.startswith("#") else f"the parameter `{declared.name}`"
    default = None if declared.default is None else values.BoundExpr(declared.default, outer)
    return Unknown(f"it depends on {what} of `{definition.node.name or 'a callback'}`", definition, default=default)
