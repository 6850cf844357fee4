"""Branches, loops, `try` and `with`."""

from __future__ import annotations

import libcst as cst

from flake8_agentcap import ir
from flake8_agentcap.python.lowering.expressions import assignment
from flake8_agentcap.python.lowering.walk import StatementRule, Walk


def _if(walk: Walk, node: cst.If) -> list[ir.Node]:
    first = last = _branch(walk, node, "if")
    while isinstance(node.orelse, cst.If):
        node = node.orelse
        branch = _branch(walk, node, "elif")
        last.otherwise.append(branch)
        last = branch
    last.otherwise = _clause(walk, node.orelse, "else")
    return [first]


def _branch(walk: Walk, node: cst.If, keyword: str) -> ir.If:
    return ir.If(*walk.take(keyword), walk.expression(node.test), walk.block(node.body.body), [])


def _clause(walk: Walk, node: cst.Else | cst.Finally | None, keyword: str) -> list[ir.Node]:
    if node is None:
        return []
    walk.take(keyword)
    return walk.block(node.body.body)


def _while(walk: Walk, node: cst.While) -> list[ir.Node]:
    return _with_body(walk, node, ir.Loop(*walk.take("while"), test=walk.expression(node.test)))


def _for(walk: Walk, node: cst.For) -> list[ir.Node]:
    if node.asynchronous:
        walk.take("async")
    loop = ir.Loop(*walk.take("for"), target=walk.target(node.target), is_async=bool(node.asynchronous))
    walk.take("in")
    loop.iterable = walk.expression(node.iter)
    return _with_body(walk, node, loop)


def _with_body(walk: Walk, node: cst.For | cst.While, loop: ir.Loop) -> list[ir.Node]:
    walk.scope.loops.append(loop)
    loop.body = walk.block(node.body.body)
    walk.scope.loops.pop()
    if node.orelse is None:
        return [loop]
    position = walk.take("else")
    return [loop, ir.If(*position, ir.Opaque(*position), walk.block(node.orelse.body.body), [])]


def _try(walk: Walk, node: cst.Try | cst.TryStar) -> list[ir.Node]:
    position, body = walk.take("try"), walk.block(node.body.body)
    handlers = [_handler(walk, handler) for handler in node.handlers]
    otherwise = _clause(walk, node.orelse, "else")
    return [ir.Try(*position, body, handlers, otherwise, _clause(walk, node.finalbody, "finally"))]


def _handler(walk: Walk, node: cst.ExceptHandler | cst.ExceptStarHandler) -> ir.Handler:
    position = walk.take("except")
    caught = walk.optional(node.type)
    types = [] if caught is None else [caught]
    if isinstance(caught, ir.ListOf) and caught.items:
        types = [item.value for item in caught.items]
    name = None
    if node.name is not None:
        walk.take("as")
        target = walk.target(node.name.name)
        name = target.id if isinstance(target, ir.Name) else None
    return ir.Handler(*position, types, name, walk.block(node.body.body))


def _with(walk: Walk, node: cst.With) -> list[ir.Node]:
    if node.asynchronous:
        walk.take("async")
    position = walk.take("with")
    if isinstance(node.lpar, cst.LeftParen):
        walk.take("(")
    contexts = []
    for item in node.items:
        context = walk.expression(item.item)
        if item.asname is not None:
            walk.take("as")
            context = assignment(walk.target(item.asname.name), context)
        contexts.append(context)
    return [ir.With(*position, contexts, walk.block(node.body.body), bool(node.asynchronous))]


STATEMENTS: dict[str, StatementRule] = {
    "For": _for,
    "If": _if,
    "Try": _try,
    "TryStar": _try,
    "While": _while,
    "With": _with,
}
