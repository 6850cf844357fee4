"""Statements that hold no others."""

from __future__ import annotations

from collections.abc import Iterator

import libcst as cst

from flake8_agentcap import ir
from flake8_agentcap.python.lowering.definitions import skip_type_parameters
from flake8_agentcap.python.lowering.expressions import OPERATORS, annotation, assignment
from flake8_agentcap.python.lowering.walk import Position, StatementRule, Walk, at


def _line(walk: Walk, node: cst.SimpleStatementLine) -> list[ir.Node]:
    return walk.block(node.body)


def _expression(walk: Walk, node: cst.Expr) -> list[ir.Node]:
    return [walk.expression(node.value)]


def _pass(walk: Walk, node: cst.Pass) -> list[ir.Node]:
    walk.take("pass")
    return []


def _assign(walk: Walk, node: cst.Assign) -> list[ir.Node]:
    """`a = b = value` assigns to `a` the assignment to `b`."""
    targets = [walk.target(target.target) for target in node.targets]
    value = walk.expression(node.value)
    for target in reversed(targets):
        value = assignment(target, value)
    return [value]


def _annotated(walk: Walk, node: cst.AnnAssign) -> list[ir.Node]:
    target = walk.target(node.target)
    annotated = annotation(walk, node.annotation)
    value = walk.optional(node.value)
    assign = ir.Assign(*at(target), target, None) if value is None else assignment(target, value)
    assign.annotation = annotated
    return [assign]


def _augmented(walk: Walk, node: cst.AugAssign) -> list[ir.Node]:
    target = walk.target(node.target)
    operator = OPERATORS[type(node.operator).__name__.removesuffix("Assign")]
    walk.take(operator)
    return [ir.Assign(*at(target), target, walk.expression(node.value), operator)]


def _type_alias(walk: Walk, node: cst.TypeAlias) -> list[ir.Node]:
    walk.take("type")
    position = walk.take(node.name.value)
    skip_type_parameters(walk, node.type_parameters)
    return [walk.bind(node.name.value, position, walk.expression(node.value))]


def _delete(walk: Walk, node: cst.Del) -> list[ir.Node]:
    position = walk.take("del")
    target = walk.target(node.target)
    targets = [item.value for item in target.items] if isinstance(target, ir.ListOf) else [target]
    return [ir.Operation(*position, "del", [target]) for target in targets]


def _return(walk: Walk, node: cst.Return) -> list[ir.Node]:
    return [ir.Return(*walk.take("return"), walk.optional(node.value))]


def _raise(walk: Walk, node: cst.Raise) -> list[ir.Node]:
    raised = ir.Raise(*walk.take("raise"), walk.optional(node.exc))
    if node.cause is None:
        return [raised]
    walk.take("from")
    cause = walk.expression(node.cause.item)
    return [raised] if isinstance(cause, ir.Name | ir.Literal) else [cause, raised]


def _assert(walk: Walk, node: cst.Assert) -> list[ir.Node]:
    position = walk.take("assert")
    test = walk.expression(node.test)
    message = walk.optional(node.msg)
    items = [] if message is None else [ir.Item(*at(message), message)]
    error = ir.Call(*position, ir.Name(*position, "AssertionError"), items)
    return [ir.If(*position, ir.Operation(*at(test), "not", [test]), [ir.Raise(*position, error)], [])]


def _jump(walk: Walk, node: cst.Break | cst.Continue) -> list[ir.Node]:
    repeats = isinstance(node, cst.Continue)
    position = walk.take("continue" if repeats else "break")
    return [ir.Jump(*position, walk.scope.loops[-1], repeats)] if walk.scope.loops else []


def _declaration(walk: Walk, node: cst.Global | cst.Nonlocal) -> list[ir.Node]:
    walk.take("global" if isinstance(node, cst.Global) else "nonlocal")
    for item in node.names:
        walk.take(item.name.value)
        walk.scope.outer.add(item.name.value)
    return []


def _import(walk: Walk, node: cst.Import) -> Iterator[ir.Node]:
    _skip_lazy(walk, node)
    walk.take("import")
    for alias in node.names:
        position, module = _dotted_name(walk, alias.name)
        if alias.asname is None:
            module = module.partition(".")[0]
        yield _bound_import(walk, alias, ir.Import(*position, module))


def _import_from(walk: Walk, node: cst.ImportFrom) -> Iterator[ir.Node]:
    _skip_lazy(walk, node)
    walk.take("from")
    module = "." * len(node.relative) + ("" if node.module is None else _dotted_name(walk, node.module)[1])
    walk.take("import")
    if isinstance(node.names, cst.ImportStar):
        walk.take("*")
        walk.star_modules.append(module)
        return
    for alias in node.names:
        position, name = _dotted_name(walk, alias.name)
        yield _bound_import(walk, alias, ir.Import(*position, module, name))
    if node.rpar is not None:
        walk.take(")")


def _skip_lazy(walk: Walk, node: cst.CSTNode) -> None:
    if type(node).__name__.startswith("Lazy"):
        walk.take("lazy")


def _bound_import(walk: Walk, alias: cst.ImportAlias, value: ir.Import) -> ir.Assign:
    name = value.name or value.module
    if alias.asname is None:
        assign = walk.bind(name, at(value), value)
    else:
        walk.take("as")
        name = cst.ensure_type(alias.asname.name, cst.Name).value
        assign = assignment(walk.target(alias.asname.name), value)
    walk.scope.imported[name] = value.module if value.name is None else f"{value.module}.{value.name}"
    return assign


def _dotted_name(walk: Walk, node: cst.BaseExpression) -> tuple[Position, str]:
    if isinstance(node, cst.Attribute):
        position, owner = _dotted_name(walk, node.value)
        walk.take(node.attr.value)
        return position, f"{owner}.{node.attr.value}"
    assert isinstance(node, cst.Name)
    return walk.take(node.value), node.value


STATEMENTS: dict[str, StatementRule] = {
    "AnnAssign": _annotated,
    "Assert": _assert,
    "Assign": _assign,
    "AugAssign": _augmented,
    "Break": _jump,
    "Continue": _jump,
    "Del": _delete,
    "Expr": _expression,
    "Global": _declaration,
    "Import": _import,
    "ImportFrom": _import_from,
    "LazyImport": _import,
    "LazyImportFrom": _import_from,
    "Nonlocal": _declaration,
    "Pass": _pass,
    "Raise": _raise,
    "Return": _return,
    "SimpleStatementLine": _line,
    "TypeAlias": _type_alias,
}
