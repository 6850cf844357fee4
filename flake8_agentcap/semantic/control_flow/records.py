"""The many ways to make or change a record, each as the literal that would do the same."""

from __future__ import annotations

from collections.abc import Iterable

from flake8_agentcap import ir
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.control_flow.terms import Constant
from flake8_agentcap.semantic.inference import calls, classes, expressions, values
from flake8_agentcap.semantic.inference.context import Frame

_MERGE = frozenset(
    {"global.dict", "global.Object.assign", "dataclasses.replace", "copy.replace", "attrs.evolve", "attr.evolve"}
)
_MERGE_NAMES = frozenset(name.rpartition(".")[2] for name in _MERGE)
_COPY_WITH = frozenset({"model_copy", "copy", "_replace"})


def made_by(node: ir.Node, frame: Frame) -> ir.Record | None:
    """`{**state, "turn": 1}` for `replace(state, turn=1)`, and so on."""
    match node:
        case ir.Record():
            return node
        case ir.Operation(operator="|", operands=[base, ir.Record() as changes]):
            return literal(node, [_spread(base), *changes.items])
        case ir.Call(callee=ir.Member(name=name, owner=base), items=[_, *_]) if name in _COPY_WITH:
            if all(item.name for item in node.items) and not calls.entered(node, frame):
                given = syntax.given_as(node.items, "update", None)
                return literal(node, [_spread(base), *(map(_spread, given) if given else node.items)])
        case ir.Call(items=[_, *_]) if syntax.last_name(node.callee) in _MERGE_NAMES:
            if _is_library(node, frame, _MERGE):
                return literal(node, (item if item.name else _spread(item.value) for item in node.items))
        case ir.Call(items=[_, *_]) if syntax.last_name(node.callee)[:1].isupper():
            return _constructed(node, frame)
    return None


def changed_by(call: ir.Call, frame: Frame) -> tuple[ir.Node, ir.Record] | None:
    """The record into which the call puts named entries, and what that is afterwards."""
    match call:
        case ir.Call(callee=ir.Member(name="update", owner=base), items=items):
            changes = [item if item.name else _spread(item.value) for item in items]
        case ir.Call(callee=ir.Member(name="assign", owner=ir.Name(id="Object")), items=[ir.Item(value=base), *items]):
            changes = [_spread(item.value) for item in items]
        case (
            ir.Call(callee=ir.Member(name="set", owner=base), items=[ir.Item(value=ir.Literal(value=str(key))), given])
            | ir.Call(
                callee=ir.Name(id="setattr"),
                items=[ir.Item(value=base), ir.Item(value=ir.Literal(value=str(key))), given],
            )
        ):
            changes = [ir.Item(given.line, given.column, given.value, key)]
        case _:
            return None
    record = literal(call, [_spread(base), *changes])
    is_named = len(record.items) > 1 and all(item.name for item in record.items[1:])
    return (base, record) if is_named and not calls.entered(call, frame) else None


def given_any_field(call: ir.Call) -> ir.Node | None:
    """The object in `setattr(state, key, value)` and `state.__dict__.update(changes)`."""
    match call:
        case (
            ir.Call(callee=ir.Name(id="setattr"), items=[ir.Item(value=owner), _, _])
            | ir.Call(callee=ir.Member(name="update", owner=ir.Member(name="__dict__", owner=owner)))
        ):
            return owner
    return None


def class_test(test: ir.Node, frame: Frame) -> tuple[ir.Node, list[ir.Class]] | None:
    """For `isinstance(x, Done)` and `x instanceof Done`: the subject, and the project's classes that pass."""
    match test:
        case (
            ir.Call(callee=ir.Name(id="isinstance"), items=[ir.Item(value=subject), ir.Item(value=named)])
            | ir.Operation(operator="instanceof", operands=[subject, named])
        ):
            given = [item.value for item in named.items] if isinstance(named, ir.ListOf) else [named]
            kinds = [kind for one in given if isinstance(kind := expressions.evaluate(one, frame), values.ClassValue)]
            if len(kinds) == len(given) and not any(map(_is_structural, kinds)):
                below = (one for kind in kinds for one, _ in frame.context.program.hierarchy.subclasses(kind.node))
                return subject, [*(kind.node for kind in kinds), *below]
    return None


def _is_structural(kind: values.ClassValue) -> bool:
    return any(base.name.endswith(".Protocol") for base in classes.lineage(kind)[1])


def class_of(node: ir.Node, frame: Frame) -> Constant | None:
    """The project's class that the expression surely builds, or None as a constant for a literal."""
    if isinstance(node, ir.Record | ir.ListOf | ir.Literal | ir.Template):
        return Constant(None)
    frame.context.renew()
    made = values.roots(expressions.evaluate(node, frame)) if isinstance(syntax.without_await(node), ir.Call) else []
    kinds = {one.kind.node if isinstance(one, values.Instance) and one.invocation else None for one in made}
    return Constant(kinds.pop()) if len(kinds) == 1 and None not in kinds else None


def literal(at: ir.Node, items: Iterable[ir.Item]) -> ir.Record:
    """A literal that is spread stands for its entries."""
    parts = (item.value.items if item.spread and isinstance(item.value, ir.Record) else [item] for item in items)
    return ir.Record(at.line, at.column, [item for part in parts for item in part])


def _spread(base: ir.Node) -> ir.Item:
    return ir.Item(base.line, base.column, base, spread="**")


def _is_library(call: ir.Call, frame: Frame, names: frozenset[str]) -> bool:
    return any(isinstance(target, values.External) and target.name in names for target, _ in calls.targets(call, frame))


def _constructed(call: ir.Call, frame: Frame) -> ir.Record | None:
    """For a class whose constructor is generated from its fields."""
    kind = next((target for target, _ in calls.targets(call, frame) if isinstance(target, values.ClassValue)), None)
    if kind is None or classes.declares(kind, classes.INITIALISER) or any(item.spread for item in call.items):
        return None
    members = (member for own in reversed(classes.lineage(kind)[0]) for member in own.node.members)
    fields = [syntax.last_name(member.target) for member in members if member.annotation is not None]
    names = [item.name or next(iter(fields[at:]), None) for at, item in enumerate(call.items)]
    if None in names:
        return None
    entries = zip(call.items, names, strict=True)
    return literal(call, (ir.Item(item.line, item.column, item.value, name) for item, name in entries))
