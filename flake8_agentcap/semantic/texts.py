"""The constant parts of values that are put together at run time."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls, containers, expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import BoundExpr


def texts_in(node: ir.Node, frame: Frame) -> Iterator[str]:
    """The constant pieces of a string."""
    for part, home in _parts(node, frame, set(), (ir.Template, ir.Operation, ir.Literal)):
        if isinstance(part, ir.Literal | ir.Name | ir.Member):
            yield from (text for root in values.roots(expressions.evaluate(part, home)) if (text := values.text(root)))


def keys_in(node: ir.Node, frame: Frame) -> Iterator[str]:
    """The keys of the records in a value, also where it is serialised."""
    for part, home in _parts(node, frame, set(), (ir.Call, ir.Record)):
        if isinstance(part, ir.Record | ir.Name | ir.Call):
            yield from containers.keys(expressions.evaluate(part, home))[0]


def _parts(node: ir.Node, frame: Frame, seen: set[ir.Node], kinds: tuple[type, ...]) -> Iterator[BoundExpr]:
    """The node's parts, and those of what its variables are given, where that is of such a kind and no constant."""
    for part in ir.walk(node):
        yield BoundExpr(part, frame)
        if isinstance(part, ir.Name | ir.Member) and not isinstance(expressions.evaluate(part, frame), values.Const):
            for source in _sources(part, frame):
                if isinstance(source.node, kinds) and source.node not in seen:
                    seen.add(source.node)
                    yield from _parts(source.node, source.frame, seen, kinds)
        elif isinstance(part, ir.Call) and ir.Template in kinds and not part.items:
            for inner in calls.entered(part, frame):  # a helper that gives the address
                for found in (one.value for one in inner.scope.index.returns if one.value and one.value not in seen):
                    seen.add(found)
                    yield from _parts(found, inner, seen, kinds) if isinstance(found, kinds) else ()


def _sources(node: ir.Node, frame: Frame) -> Iterator[BoundExpr]:
    """What a variable, or a field of the receiver, is given."""
    scope, variable = frame.scope, syntax.dotted(node)
    homes: list[Frame] = []
    if isinstance(node, ir.Name) and (home := scope.declaring(node.id)) is not None:
        homes = [frame.enclosing(home)]
    elif isinstance(node, ir.Member) and node.name and scope.is_receiver(node.owner) and scope.owner and scope.outer:
        methods = (scope.outer.index.inner[m.value] for m in scope.owner.members if isinstance(m.value, ir.Function))
        homes = [frame.context.frame(method) for method in methods if method.may_change(node.name)]
    for holder in homes:
        for event in holder.scope.index.events.get(variable, ()):
            if event.kind == "assign" and event.value is not None and not event.path:
                yield BoundExpr(event.value, holder)
