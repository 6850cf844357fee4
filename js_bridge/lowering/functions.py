"""Functions. Their signatures are lowered at once, their bodies on first use."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from flake8_agentcap import ir
from js_bridge.limits import MAX_FUNCTION_CHARACTERS
from js_bridge.lowering.annotations import annotation_of
from js_bridge.lowering.context import TOO_DEEP, Context, expression, statement
from js_bridge.lowering.scopes import BlockScope, block_names, bound_names
from js_bridge.syntax import WRAPPERS, Syntax, field, parts, unwrap

FUNCTION_EXPRESSIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
Prologue = Callable[[Context, list[ir.Node]], None]  # adds to a body's statements


def deferred(context: Context, node: Syntax, lower: Callable[[Context], list[ir.Node]]) -> Callable[[], ir.Body]:
    """A `Function.lower` that runs in a context of its own, within the scope that is current now."""
    file, scope, depth = context.file, context.scope, context.depth

    def lower_body() -> ir.Body:
        inner = Context(file, scope, depth)
        try:
            return ir.Body(lower(inner), frozenset(inner.locals))
        except RecursionError:
            raise file.document.unreadable(TOO_DEEP, node) from None

    return ir.once(lower_body)


def body_text(context: Context, body: Syntax) -> str:
    context.file.function_characters += body.end_byte - body.start_byte
    if context.file.function_characters > MAX_FUNCTION_CHARACTERS:
        cause = f"its nested functions hold more than {MAX_FUNCTION_CHARACTERS:,} characters in all"
        raise context.document.unreadable(cause, body)
    return context.text_of(body)


def lower_function(
    context: Context,
    node: Syntax,
    name: str,
    place: Syntax,
    receiver: str | None = None,
    prologue: Prologue | None = None,
) -> ir.Function:
    body = field(node, "body")
    parameters, patterns = _parameters(context, node)
    # A pattern is unpacked in the body, and its defaults may name anything.
    text = " ".join([*map(context.text_of, patterns.values()), body_text(context, body)])

    def lower(inner: Context) -> list[ir.Node]:
        inner.declare([parameter.name for parameter in parameters])
        # Any function but an arrow has its own `this`, which must not be taken for an enclosing method's.
        if receiver or (node.type != "arrow_function" and "this" in text):
            inner.declare(["this"])
        for pattern in patterns.values():
            inner.declare(bound_names(inner.document, pattern))
        is_block = body.type == "statement_block"
        if is_block:
            inner.declare(block_names(inner.document, body.named_children))
        unpacking: list[ir.Node] = [
            ir.Assign(*inner.at(pattern), inner.expression(pattern), ir.Name(*inner.at(pattern), variable))
            for variable, pattern in patterns.items()
        ]
        statements: list[ir.Node] = (
            inner.statements(body.named_children) if is_block else [ir.Return(*inner.at(body), inner.expression(body))]
        )
        if prologue is not None:
            prologue(inner, statements)
        return unpacking + statements

    signature = ir.Signature(parameters, annotation_of(context, node, "return_type"))
    function = ir.Function(*context.at(place), name, signature, text, deferred(context, node, lower), receiver)
    if receiver:
        function.kind = "method"
    for token in node.children:
        kind = token.type
        if kind == "async":
            function.is_async = True
        elif kind in ("get", "static get"):
            function.kind = "property"
        elif kind == "static":
            function.kind = "classmethod"
        elif kind == "formal_parameters":
            break
    return function


def _parameters(context: Context, function: Syntax) -> tuple[list[ir.Parameter], dict[str, Syntax]]:
    """The parameters, and the patterns of those that are destructured."""
    listed = function.child_by_field_name("parameters")
    if listed is None:
        only = field(function, "parameter")
        return [ir.Parameter(*context.at(only), context.text_of(only))], {}
    parameters: list[ir.Parameter] = []
    patterns: dict[str, Syntax] = {}
    outer = context.scope
    for node in listed.named_children:
        pattern = node.child_by_field_name("pattern")
        if pattern is None or pattern.type == "this":
            continue
        spread = "*" if pattern.type == "rest_pattern" else ""
        if spread:
            pattern = parts(pattern)[0]
        if pattern.type in ("object_pattern", "array_pattern"):
            name = f"#{len(parameters)}"
            patterns[name] = pattern
        else:
            name = context.text_of(pattern)
        parameter = ir.Parameter(*context.at(pattern), name, annotation=annotation_of(context, node), spread=spread)
        if (default := node.child_by_field_name("value")) is not None:
            if context.scope is outer:
                _hide_parameters(context, listed)
            parameter.default = context.expression(default)
        parameters.append(parameter)
    context.scope = outer
    return parameters, patterns


def _hide_parameters(context: Context, listed: Syntax) -> None:
    """The IR runs defaults in the enclosing scope, where another parameter must not pass for an outer variable."""
    context.scope = BlockScope(context.scope)
    for node in listed.named_children:
        for pattern in node.children_by_field_name("pattern"):
            for name in bound_names(context.document, pattern):
                context.scope.variables[name] = f"{name}#parameter"
                context.file.renamed.add(name)


def lower_method(context: Context, node: Syntax, name: str, prologue: Prologue | None = None) -> ir.Function:
    context.descend(node)
    method = lower_function(context, node, name, field(node, "name"), "this", prologue)
    context.depth -= 1
    return method


def named_value(context: Context, node: Syntax, name: str, place: Syntax, is_method: bool = False) -> ir.Node:
    """The value of a variable or key. A function or class with no name of its own takes that one."""
    inner = unwrap(node) if node.type in WRAPPERS else node
    kind = inner.type
    if kind in FUNCTION_EXPRESSIONS:
        context.descend(node)
        receiver = "this" if is_method and kind != "arrow_function" else None
        value = _function_value(context, inner, name, place if name else inner, receiver)
        context.depth -= 1
        return value
    value = context.expression(node)
    if kind == "class" and isinstance(value, ir.Class) and not value.name:
        value.name = name
    return value


@expression(*FUNCTION_EXPRESSIONS)
def _function_expression(context: Context, node: Syntax) -> ir.Node:
    return _function_value(context, node, "", node, None)


def _function_value(context: Context, node: Syntax, name: str, place: Syntax, receiver: str | None) -> ir.Node:
    own = node.child_by_field_name("name")
    if own is None:
        return lower_function(context, node, name, place, receiver)
    own_name = context.text_of(own)
    if (own_name == name and not receiver) or not _mentions(context, field(node, "body"), own_name):
        return lower_function(context, node, own_name, own, receiver)
    # `(function again() { again() })()` sees a variable that nothing else does.
    outer = context.enter([own_name], node)
    binding = ir.Assign(*context.at(own), context.name(own), lower_function(context, node, own_name, own, receiver))
    context.scope = outer
    return binding


def _mentions(context: Context, node: Syntax, word: str) -> bool:
    return context.text.find(word, node.start_byte, node.end_byte) >= 0


@statement("function_declaration", "generator_function_declaration")
def _function_declaration(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    name = field(node, "name")
    function = lower_function(context, node, context.text_of(name), name)
    context.hoisted.append(ir.Assign(function.line, function.column, context.name(name), function))


def decorators(context: Context, nodes: Iterable[Syntax]) -> list[ir.Node]:
    return [context.expression(parts(node)[0]) for node in nodes]
