"""Functions, lambdas and classes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import libcst as cst

from flake8_agentcap import ir
from flake8_agentcap.python.lowering.expressions import annotation
from flake8_agentcap.python.lowering.walk import ExpressionRule, Scope, StatementRule, Walk, at, copied
from flake8_agentcap.python.parser import Span

_KIND_BY_DECORATOR = {
    "abstractproperty": "property",
    "cached_property": "property",
    "classmethod": "classmethod",
    "property": "property",
    "staticmethod": "function",
}
_KIND_BY_NAME = dict.fromkeys(("__class_getitem__", "__init_subclass__", "__new__"), "classmethod")


def _function(walk: Walk, node: cst.FunctionDef) -> list[ir.Node]:
    decorators = _decorators(walk, node.decorators)
    if node.asynchronous:
        walk.take("async")
    line, _ = walk.take("def")
    name = node.name.value
    position = walk.take(name)
    skip_type_parameters(walk, node.type_parameters)
    walk.take("(")
    parameters = _parameters(walk, node.params)
    walk.take(")")
    returns = annotation(walk, node.returns)
    walk.take(":")
    names = [parameter.name for parameter in parameters]
    span = walk.parser.deferred.get(line)
    if span is None:
        text, lower = _lower_now(walk, names, lambda: walk.block(node.body.body))
    else:
        text, lower = _lower_later(walk, names, span)
    function = ir.Function(*position, name, parameters, text, lower, decorators=decorators, returns=returns)
    function.is_async = bool(node.asynchronous)
    if walk.scope.is_class:
        _make_method(function)
        name = _member_name(function)
    return [walk.bind(name, position, function)]


def _member_name(method: ir.Function) -> str:
    """A property's setter gets a name of its own, since reading the property still runs the getter."""
    match method.decorators:
        case [ir.Member(name="setter" | "deleter" as role), *_]:
            return f"{method.name}#{role}"
    return method.name


def _make_method(function: ir.Function) -> None:
    function.kind = _KIND_BY_NAME.get(function.name, "method")
    for decorator in function.decorators:
        name = decorator.id if isinstance(decorator, ir.Name) else getattr(decorator, "name", None)
        function.kind = _KIND_BY_DECORATOR.get(name or "", function.kind)
    first = function.parameters[0] if function.parameters else None
    if function.kind != "function" and first is not None and not (first.spread or first.keyword_only):
        function.receiver = function.parameters.pop(0).name


def _lambda(walk: Walk, node: cst.Lambda) -> ir.Node:
    position = walk.take("lambda")
    parameters = _parameters(walk, node.params)
    walk.take(":")

    def statements() -> list[ir.Node]:
        value = walk.expression(node.body)
        return [ir.Return(*at(value), value)]

    text, lower = _lower_now(walk, [parameter.name for parameter in parameters], statements)
    return ir.Function(*position, "", parameters, text, lower)


def _lower_now(
    walk: Walk, parameters: list[str], statements: Callable[[], list[ir.Node]]
) -> tuple[str, Callable[[], ir.Body]]:
    """For a body that is parsed already, which the cursor has to pass anyway."""
    start = walk.offset
    body = _body(walk, parameters, statements)
    return walk.text[start : walk.offset], lambda: body


def _lower_later(walk: Walk, parameters: list[str], span: Span) -> tuple[str, Callable[[], ir.Body]]:
    @cache
    def lower() -> ir.Body:
        suite, inner = walk.parser.body(span), walk.restarted(span.start)
        return lower_outermost(inner, parameters, suite.body)

    walk.offset = span.end
    return walk.text[span.start : span.end], lower


def lower_outermost(walk: Walk, parameters: list[str], statements: Sequence[cst.CSTNode]) -> ir.Body:
    try:
        return _body(walk, parameters, lambda: walk.block(statements))
    except RecursionError:
        raise walk.error("its code is too deeply nested") from None


def _body(walk: Walk, parameters: list[str], statements: Callable[[], list[ir.Node]]) -> ir.Body:
    outer = walk.scope
    walk.scope = scope = Scope({name: new for name, new in outer.renamed.items() if name not in parameters})
    lowered = statements()
    walk.scope = outer
    return ir.Body(lowered, frozenset(scope.bound.union(parameters) - scope.outer))


def _parameters(walk: Walk, node: cst.Parameters) -> list[ir.Parameter]:
    parameters = [_parameter(walk, parameter) for parameter in (*node.posonly_params, *node.params)]
    if isinstance(node.star_arg, cst.Param):
        parameters.append(_parameter(walk, node.star_arg, spread="*"))
    parameters += [_parameter(walk, parameter, keyword_only=True) for parameter in node.kwonly_params]
    if node.star_kwarg is not None:
        parameters.append(_parameter(walk, node.star_kwarg, spread="**"))
    return parameters


def _parameter(walk: Walk, node: cst.Param, spread: str = "", keyword_only: bool = False) -> ir.Parameter:
    position = walk.take(node.name.value)
    annotated = annotation(walk, node.annotation)
    return ir.Parameter(*position, node.name.value, walk.optional(node.default), annotated, spread, keyword_only)


def _decorators(walk: Walk, nodes: Sequence[cst.Decorator]) -> list[ir.Node]:
    return [walk.expression(node.decorator) for node in nodes]


def skip_type_parameters(walk: Walk, node: cst.TypeParameters | None) -> None:
    if node is None:
        return
    walk.take("[")
    for parameter in node.params:
        walk.take(parameter.param.name.value)
        if isinstance(parameter.param, cst.TypeVar):
            walk.optional(parameter.param.bound)
        walk.optional(parameter.default)
    walk.take("]")


def _class(walk: Walk, node: cst.ClassDef) -> list[ir.Node]:
    decorators = _decorators(walk, node.decorators)
    walk.take("class")
    name = node.name.value
    position = walk.take(name)
    skip_type_parameters(walk, node.type_parameters)
    if isinstance(node.lpar, cst.LeftParen):
        walk.take("(")
    arguments = [walk.argument(argument) for argument in (*node.bases, *node.keywords)]
    bases = [
        ir.Opaque(*at(item), [item.value]) if item.spread else item.value
        for item in arguments
        if item.name is None and item.spread != "**"
    ]
    outer = walk.scope
    walk.scope = Scope({}, is_class=True)
    members = list(_members(walk.block(node.body.body)))
    outer.bound.update(name for name in walk.scope.bound if name.rpartition("#")[2].isdigit())
    walk.scope = outer
    return [walk.bind(name, position, ir.Class(*position, name, bases, members, decorators))]


def _members(statements: Sequence[ir.Node]) -> Iterator[ir.Assign]:
    """A class body as assignments. Whatever else it runs is kept as the value of a member that nothing can name."""
    for node in statements:
        if isinstance(node, ir.Assign) and isinstance(node.target, ir.Name):
            if isinstance(inner := node.value, ir.Assign):  # `a = b = 1`
                yield from _members([inner])
                node.value = (inner.value and copied(inner.value)) or ir.Opaque(*at(inner))
            elif isinstance(inner, ir.Function) and at(inner) != at(node):  # a lambda; a `def` stands at its name
                _make_method(inner)
            yield node
        elif isinstance(node, ir.Assign):
            yield from _members([node.target, node.value] if node.value else [])
        elif isinstance(node, ir.If | ir.Try | ir.Handler | ir.With):
            yield from _members(node.children())
        elif not isinstance(node, ir.Literal | ir.Name | ir.Jump):
            yield ir.Assign(*at(node), ir.Name(*at(node), f"#{node.line}:{node.column}"), ir.Opaque(*at(node), [node]))


EXPRESSIONS: dict[str, ExpressionRule] = {"Lambda": _lambda}
STATEMENTS: dict[str, StatementRule] = {"ClassDef": _class, "FunctionDef": _function}
