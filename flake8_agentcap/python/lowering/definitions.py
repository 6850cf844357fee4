"""Functions, lambdas and classes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

import libcst as cst
import libcst.matchers as m

from flake8_agentcap import ir
from flake8_agentcap.python import idioms
from flake8_agentcap.python.deferring import Deferred, Span
from flake8_agentcap.python.lowering.expressions import annotation
from flake8_agentcap.python.lowering.walk import BindingScope, ExpressionRule, Position, StatementRule, Walk, at, copied

_KIND_BY_NAME = dict.fromkeys(("__class_getitem__", "__init_subclass__", "__new__"), "classmethod")


def _function(walk: Walk, node: cst.FunctionDef) -> list[ir.Node]:
    decorators = _decorators(walk, node.decorators)
    if node.asynchronous:
        walk.take("async")
    line, _ = walk.take("def")
    name = node.name.value
    position = walk.take(name)
    deferred = walk.parser.deferred.get(line)
    if deferred is None:
        signature = _signature(walk, node)
        text, lower = _lower_now(walk, signature, lambda: walk.block(node.body.body))
        function = ir.Function(*position, name, signature, text, lower)
    else:
        function = _deferred_function(walk, node, position, deferred)
    function.decorators, function.is_async = decorators, bool(node.asynchronous)
    if walk.scope.is_class:
        _make_method(function, node.decorators, deferred)
        name = _member_name(node)
    return [walk.bind(name, position, function)]


def _signature(walk: Walk, node: cst.FunctionDef) -> ir.Signature:
    skip_type_parameters(walk, node.type_parameters)
    walk.take("(")
    parameters = _parameters(walk, node.params)
    walk.take(")")
    returns = annotation(walk, node.returns)
    walk.take(":")
    return ir.Signature(parameters, returns)


def _deferred_function(walk: Walk, node: cst.FunctionDef, position: Position, deferred: Deferred) -> ir.Function:
    def lower_body() -> ir.Body:
        return lower_outermost(walk.restarted(deferred.body.start, scope), names, walk.parser.body(deferred).body)

    def lower_signature(span: Span) -> ir.Signature:
        parameters, returns = _signature(walk.restarted(span.start, scope), walk.parser.signature(span))
        return ir.Signature(parameters[made.receiver is not None :], returns)

    scope = walk.scope
    span, text = deferred.signature, walk.text[deferred.body.start : deferred.body.end]
    signature = _signature(walk, node) if span is None else ir.once(lambda: lower_signature(span))
    names = deferred.parameters if callable(signature) else [parameter.name for parameter in signature.parameters]
    made: ir.Function = ir.Function(*position, node.name.value, signature, text, ir.once(lower_body))
    walk.offset = deferred.body.end
    return made


def _member_name(node: cst.FunctionDef) -> str:
    """A property's setter gets a name of its own, since reading the property still runs the getter."""
    if node.decorators and m.matches(node.decorators[0], idioms.ACCESSOR):
        return f"{node.name.value}#{cst.ensure_type(node.decorators[0].decorator, cst.Attribute).attr.value}"
    return node.name.value


def _make_method(
    function: ir.Function, decorators: Sequence[cst.Decorator] = (), deferred: Deferred | None = None
) -> None:
    function.kind = _KIND_BY_NAME.get(function.name, "method")
    for decorator in decorators:
        kinds = (kind for kind, shape in idioms.METHOD_KINDS.items() if m.matches(decorator, shape))
        function.kind = next(kinds, function.kind)
    if function.kind == "function":
        return
    if deferred is not None and deferred.signature is not None:
        function.receiver = deferred.first_parameter
    elif function.parameters and not ((first := function.parameters[0]).spread or first.keyword_only):
        function.receiver, function.signature = first.name, ir.Signature(function.parameters[1:], function.returns)


def _lambda(walk: Walk, node: cst.Lambda) -> ir.Node:
    position = walk.take("lambda")
    signature = ir.Signature(_parameters(walk, node.params))
    walk.take(":")

    def statements() -> list[ir.Node]:
        value = walk.expression(node.body)
        return [ir.Return(*at(value), value)]

    text, lower = _lower_now(walk, signature, statements)
    return ir.Function(*position, "", signature, text, lower)


def _lower_now(
    walk: Walk, signature: ir.Signature, statements: Callable[[], list[ir.Node]]
) -> tuple[str, Callable[[], ir.Body]]:
    """For a body that is parsed already, which the cursor has to pass anyway."""
    start = walk.offset
    body = _body(walk, [parameter.name for parameter in signature.parameters], statements)
    return walk.text[start : walk.offset], lambda: body


def lower_outermost(walk: Walk, parameters: Sequence[str], statements: Sequence[cst.CSTNode]) -> ir.Body:
    try:
        return _body(walk, parameters, lambda: walk.block(statements))
    except RecursionError:
        raise walk.error("its code is too deeply nested") from None


def _body(walk: Walk, parameters: Sequence[str], statements: Callable[[], list[ir.Node]]) -> ir.Body:
    outer = walk.scope
    renamed = {name: new for name, new in outer.renamed.items() if name not in parameters}
    walk.scope = scope = BindingScope(renamed, outer)
    scope.bound.update(parameters)
    lowered = statements()
    walk.scope = outer
    return ir.Body(lowered, frozenset(scope.bound - scope.outer))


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
    walk.scope = BindingScope({}, outer, is_class=True)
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
