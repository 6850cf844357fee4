"""Calls, and the idioms that are written as one."""

from __future__ import annotations

import math
from collections.abc import Callable

import libcst as cst
import libcst.matchers as m

from flake8_agentcap import ir
from flake8_agentcap.python import idioms
from flake8_agentcap.python.imports import within_package
from flake8_agentcap.python.lowering.walk import ExpressionRule, Walk, at, named


def _call(walk: Walk, node: cst.Call) -> ir.Node:
    callee = walk.expression(node.func)
    bracket = walk.take("(")
    items = [walk.argument(argument) for argument in node.args]
    walk.take(")")
    for item in items:
        named(item.value, item.name)
    if not isinstance(node.func, cst.Name | cst.Attribute):
        return ir.Call(*bracket, callee, items)
    call = ir.Call(*at(callee), callee, items)
    idiom = _IDIOMS.get(walk.scope.qualified_name(callee))
    return call if idiom is None else idiom(node, call)


def _dict(node: cst.Call, call: ir.Call) -> ir.Node:
    is_record = all(m.matches(argument, idioms.KEYWORD_OPTION) for argument in node.args)
    return ir.Record(*at(call), call.items) if is_record else call


def _float(node: cst.Call, call: ir.Call) -> ir.Node:
    return ir.Literal(*at(call), math.inf) if m.matches(node, idioms.INFINITY) else call


def _super(node: cst.Call, call: ir.Call) -> ir.Node:
    return call.callee if m.matches(node, idioms.PARENT) else call


def _import_module(node: cst.Call, call: ir.Call) -> ir.Node:
    if m.matches(node, idioms.IMPORT_BY_NAME | idioms.IMPORT_FROM_HERE):
        return _imported(call, _text(call.items[0]))
    if m.matches(node, idioms.IMPORT_FROM_PACKAGE):
        return _imported(call, within_package(*map(_text, call.items)))
    return call


def _import_package(node: cst.Call, call: ir.Call) -> ir.Node:
    """`__import__("a.b")` returns `a`."""
    return _imported(call, _text(call.items[0]).partition(".")[0]) if m.matches(node, idioms.IMPORT_BY_NAME) else call


def _imported(call: ir.Call, module: str) -> ir.Node:
    return ir.Import(*at(call), module) if module else call


def _text(item: ir.Item) -> str:
    """Empty for bytes."""
    return str(item.value.value) if isinstance(item.value, ir.Literal) else ""


_IDIOMS: dict[str, Callable[[cst.Call, ir.Call], ir.Node]] = {
    "__import__": _import_package,
    "dict": _dict,
    "float": _float,
    "importlib.__import__": _import_package,
    "importlib.import_module": _import_module,
    "super": _super,
}
EXPRESSIONS: dict[str, ExpressionRule] = {"Call": _call}
