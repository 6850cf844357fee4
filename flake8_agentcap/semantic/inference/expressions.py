"""The value of an expression."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flake8_agentcap import ir
from flake8_agentcap.semantic.inference import calls, containers, file_paths, members, modules, operators, variables
from flake8_agentcap.semantic.inference.values import (
    BoundExpr,
    ClassValue,
    Closure,
    Const,
    Mapping,
    Unknown,
    Value,
)

if TYPE_CHECKING:
    from flake8_agentcap.semantic.inference.context import Frame

MAX_NESTING = 800  # of values that each wait for another, so that the stack holds them all
CIRCULAR = Unknown("it depends on itself")
EXHAUSTED = Unknown("following it is past the work budget")
COMPUTED = Unknown("it is computed at run time")


def force(lazy: BoundExpr | Value) -> Value:
    return evaluate(lazy.node, lazy.frame) if isinstance(lazy, BoundExpr) else lazy


def evaluate(node: ir.Node, frame: Frame) -> Value:
    if (known := frame.memo.get(node)) is not None:
        return known
    context = frame.context
    if not context.spend() or context.nesting >= MAX_NESTING:
        return EXHAUSTED
    frame.memo[node] = CIRCULAR
    context.nesting += 1
    try:
        value = frame.memo[node] = _evaluate(node, frame)
    finally:
        context.nesting -= 1
    return value


def _evaluate(node: ir.Node, frame: Frame) -> Value:
    match node:
        case ir.Name():
            return variables.read(node.id, node, frame)
        case ir.Literal():
            return Const(node.value, BoundExpr(node, frame))
        case ir.Member():
            return members.read(node, frame)
        case ir.Call():
            return calls.result(node, frame)
        case ir.Import():
            return modules.imported(node, frame)
        case ir.Record():
            return Mapping(node, frame)
        case ir.ListOf():
            return containers.listed(node, frame)
        case ir.Function():
            return Closure(frame.scope.index.inner[node], frame)
        case ir.Class():
            return ClassValue(node, frame)
        case ir.Operation():
            return operators.apply(node, frame)
        case ir.Assign() if node.value is not None and not node.operator:
            return evaluate(node.value, frame)
        case ir.Template():
            return _joined(node, frame)
    return COMPUTED


def _joined(template: ir.Template, frame: Frame) -> Value:
    parts = []
    for part in template.parts:
        if (piece := file_paths.path_of(evaluate(part, frame))) is None:
            return COMPUTED
        parts.append(piece)
    return operators.constant("".join(parts), BoundExpr(template, frame))
