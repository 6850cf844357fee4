"""Whether a tool's schema keeps a list short."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis.tools.definitions import ToolValue
from flake8_agentcap.analysis.tools.taint import Sources
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import classes, containers, expressions, members, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import BoundExpr, Value
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.semantic.scopes import Scope

_MOST = frozenset({"max_length", "max_items", "maxItems", "max", "length", "MaxLen"})


def given_to(tool: ToolValue) -> Iterator[Value]:
    """The options of the calls that make the tool, and its class's schema."""
    for made in (maker.made for maker in tool.makers if maker.made is not None):
        for item in made.call.items:
            value = expressions.evaluate(item.value, made.frame)
            yield from containers.entries(value)[0].values() if containers.is_record(value) else ()
            yield value
    if (method := tool.function) is not None and method.scope.owner is not None:
        yield members.get(values.ClassValue(method.scope.owner, method.outer), "args_schema")


def limits(function: Scope, options: Iterable[Value], sources: Sources, threshold: int, program: Program) -> bool:
    frame = program.context().frame(function.outer or function)
    fields = {source.rpartition(".")[2] for source in sources}
    declared = []
    options = list(options)
    for parameter in function.function.parameters:
        parts = [part for part in (parameter.annotation, parameter.default) if part is not None]
        declared += [BoundExpr(part, frame) for part in parts if parameter.name in fields]
        options += [classes.named(name, frame) for part in parts if (name := syntax.dotted(part))]
    for whole, home in (written for value in options for written in _written(value)):
        declared += [BoundExpr(part, home) for node in _parts(whole) for part in _declaration(node, fields)]
    amounts = (
        _amount(part, home) for node, home in declared for part in ir.walk(node) if not _is_of_an_element(part, node)
    )
    return any(amount is not None and amount <= threshold for amount in amounts)


def _is_of_an_element(part: ir.Node, declaration: ir.Node) -> bool:
    """As in `z.array(z.string().max(3))`."""
    lists = (
        one for one in ir.walk(declaration) if isinstance(one, ir.Call) and syntax.last_name(one.callee) == "array"
    )
    return any(part in ir.walk(*one.items) for one in lists)


def _written(value: Value) -> Iterator[BoundExpr]:
    for root in values.roots(value):
        if isinstance(root, values.ClassValue):
            yield BoundExpr(root.node, root.frame)
        elif isinstance(root, values.Mapping):
            yield BoundExpr(root.record, root.frame)
        elif isinstance(root, values.External) and root.invocation is not None:
            yield BoundExpr(root.invocation.call, root.invocation.frame)


def _parts(whole: ir.Node) -> Iterable[ir.Node]:
    return whole.members if isinstance(whole, ir.Class) else ir.walk(whole)


def _declaration(node: ir.Node, fields: set[str]) -> list[ir.Node]:
    if isinstance(node, ir.Assign) and syntax.last_name(node.target) in fields:
        return [part for part in (node.annotation, node.value) if part is not None]
    return [node.value] if isinstance(node, ir.Item) and node.name in fields else []


def _amount(node: ir.Node, frame: Frame) -> float | None:
    if isinstance(node, ir.Call) and syntax.last_name(node.callee) in _MOST and node.items:
        given = node.items[0].value
    elif isinstance(node, ir.Item) and node.name in _MOST:
        given = node.value
    else:
        return None
    return values.number(
        classes.named(given.id, frame) if isinstance(given, ir.Name) else expressions.evaluate(given, frame)
    )
