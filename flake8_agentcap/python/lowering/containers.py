"""Lists, tuples, sets and dicts, and their comprehensions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import libcst as cst

from flake8_agentcap import ir
from flake8_agentcap.python import idioms
from flake8_agentcap.python.lowering.walk import ExpressionRule, Walk, at, named


def _elements(walk: Walk, elements: Sequence[cst.BaseElement]) -> list[ir.Item]:
    items = []
    for element in elements:
        if isinstance(element, cst.StarredElement):
            items.append(ir.Item(*walk.take("*"), walk.expression(element.value), spread="*"))
        else:
            value = walk.expression(element.value)
            items.append(ir.Item(value.line, value.column, value))
    return items


def _tuple(walk: Walk, node: cst.Tuple) -> ir.Node:
    bracket = walk.bracket
    items = _elements(walk, node.elements)
    return ir.ListOf(*(bracket if node.lpar else at(items[0])), items)


def _list_or_set(walk: Walk, node: cst.List | cst.Set) -> ir.Node:
    opening, closing = ("[", "]") if isinstance(node, cst.List) else ("{", "}")
    lowered = ir.ListOf(*walk.take(opening), _elements(walk, node.elements))
    walk.take(closing)
    return lowered


def _starred(walk: Walk, node: cst.StarredElement) -> ir.Node:
    """A star outside a list, as in `*args: *Ts`."""
    return ir.Opaque(*walk.take("*"), [walk.expression(node.value)])


def _dict(walk: Walk, node: cst.Dict) -> ir.Node:
    record = ir.Record(*walk.take("{"), [_entry(walk, element) for element in node.elements])
    walk.take("}")
    return record


def _entry(walk: Walk, node: Any) -> ir.Item:
    """`key: value` or `**value`, in a dict or in a comprehension."""
    if not hasattr(node, "key"):
        return ir.Item(*walk.take("**"), walk.expression(node.value), spread="**")
    key, value = walk.expression(node.key), walk.expression(node.value)
    if isinstance(key, ir.Literal) and isinstance(key.value, str):
        return ir.Item(*at(key), named(value, key.value), key.value)
    return ir.Item(*at(key), value, key=key)


def _generator(walk: Walk, node: cst.GeneratorExp | cst.ListComp | cst.SetComp) -> ir.Node:
    return _comprehension(walk, node.for_in, lambda: walk.expression(node.elt))


def _list_or_set_comprehension(walk: Walk, node: cst.ListComp | cst.SetComp) -> ir.Node:
    opening, closing = ("[", "]") if isinstance(node, cst.ListComp) else ("{", "}")
    walk.take(opening)
    loop = _generator(walk, node)
    walk.take(closing)
    return loop


def _dict_comprehension(walk: Walk, node: cst.DictComp) -> ir.Node:
    """Its element is a record of one entry."""
    brace = walk.take("{")
    loop = _comprehension(walk, node.for_in, lambda: ir.Record(*brace, [_entry(walk, node)]))
    walk.take("}")
    operator = idioms.entry_filter(node) if isinstance(node, cst.DictComp) else None
    match loop:
        case ir.Loop(iterable=ir.Call(callee=ir.Member(owner=source)), body=[ir.If(test=test)]) if operator:
            return ir.Operation(*brace, operator, [source, test] if operator == "drop some" else [source])
    return loop


def _comprehension(walk: Walk, first: cst.CompFor, lower_element: Callable[[], ir.Node]) -> ir.Node:
    clauses = [first]
    while clauses[-1].inner_for_in is not None:
        clauses.append(clauses[-1].inner_for_in)
    scope, outside = walk.scope, walk.scope.renamed
    inside = {**outside, **{name: f"{name}#{walk.offset}" for clause in clauses for name in _names(clause.target)}}
    scope.renamed = inside
    element = lower_element()
    outermost: list[ir.Node] = []
    body = outermost
    for clause in clauses:
        if clause.asynchronous:
            walk.take("async")
        loop = ir.Loop(*walk.take("for"), target=walk.target(clause.target), is_async=bool(clause.asynchronous))
        walk.take("in")
        scope.renamed = outside if clause is first else inside
        loop.iterable = walk.expression(clause.iter)
        scope.renamed = inside
        body.append(loop)
        body = loop.body
        for condition in clause.ifs:
            branch = ir.If(*walk.take("if"), walk.expression(condition.test), [], [])
            body.append(branch)
            body = branch.body
    body.append(element)
    scope.renamed = outside
    return outermost[0]


def _names(target: cst.BaseExpression) -> Iterator[str]:
    if isinstance(target, cst.Name):
        yield target.value
    elif isinstance(target, cst.Tuple | cst.List):
        for element in target.elements:
            yield from _names(element.value)


EXPRESSIONS: dict[str, ExpressionRule] = {
    "Dict": _dict,
    "DictComp": _dict_comprehension,
    "GeneratorExp": _generator,
    "List": _list_or_set,
    "ListComp": _list_or_set_comprehension,
    "Set": _list_or_set,
    "SetComp": _list_or_set_comprehension,
    "StarredDictComp": _dict_comprehension,
    "StarredElement": _starred,
    "Tuple": _tuple,
}
