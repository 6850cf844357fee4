"""Classes, with their instance fields moved into the constructor."""

from __future__ import annotations

from flake8_agentcap import ir
from js_bridge.lowering.annotations import annotation_of
from js_bridge.lowering.context import Context, expression, statement
from js_bridge.lowering.functions import (
    FUNCTION_EXPRESSIONS,
    body_text,
    decorators,
    deferred,
    lower_function,
    lower_method,
)
from js_bridge.lowering.scopes import block_names
from js_bridge.strings import key_name
from js_bridge.syntax import Syntax, field, has_token, parts, unwrap

_PROPERTY_MODIFIERS = ("accessibility_modifier", "override_modifier", "readonly")


@statement("class_declaration", "abstract_class_declaration")
def _class_declaration(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    name = field(node, "name")
    out.append(ir.Assign(*context.at(name), context.name(name), _class(context, node)))


@expression("class")
def _class(context: Context, node: Syntax) -> ir.Node:
    name = node.child_by_field_name("name")
    bases = [
        context.expression(base)
        for heritage in node.named_children
        if heritage.type == "class_heritage"
        for clause in heritage.named_children
        for base in clause.children_by_field_name("value")
    ]
    result = ir.Class(*context.at(name or node), context.text_of(name) if name else "", bases, [])
    result.decorators = decorators(context, node.children_by_field_name("decorator"))
    result.interfaces = [
        context.text_of(interface).partition("<")[0].rpartition(".")[2].strip()
        for heritage in node.named_children
        if heritage.type == "class_heritage"
        for clause in heritage.named_children
        if clause.type == "implements_clause"
        for interface in parts(clause)
    ]
    _add_members(context, result, field(node, "body"))
    return result


def _add_members(context: Context, owner: ir.Class, body: Syntax) -> None:
    fields: list[Syntax] = []
    constructor: Syntax | None = None
    pending_decorators: list[Syntax] = []
    for node in body.named_children:
        kind = node.type
        if kind == "decorator":
            pending_decorators.append(node)
        elif kind == "method_definition":
            name = _member_name(context, node)
            if name == "constructor":
                constructor = node
            else:
                method = lower_method(context, node, name)
                method.decorators = decorators(context, pending_decorators)
                owner.members.append(_member(method, f"{name}#set" if has_token(node, "set") else name))
            pending_decorators = []
        elif kind == "public_field_definition":
            if (member := _field_member(context, node)) is not None:
                owner.members.append(member)
            else:
                fields.append(node)
        elif kind == "class_static_block":
            owner.members.append(_member(_static_block(context, node), f"static#{node.start_byte}"))
        elif kind == "ERROR":
            owner.members.append(_member(context.expression(node), f"damaged#{node.start_byte}"))
    if constructor is not None:
        initialiser = _constructor(context, constructor, fields)
    elif fields:
        initialiser = _implicit_constructor(context, owner, fields)
    else:
        return
    initialiser.text = "\n".join([*(body_text(context, node) for node in fields), initialiser.text])
    owner.members.append(_member(initialiser, "__init__"))


def _member(value: ir.Node, name: str) -> ir.Assign:
    return ir.Assign(value.line, value.column, ir.Name(value.line, value.column, name), value)


def _member_name(context: Context, node: Syntax) -> str:
    name = key_name(context.document, field(node, "name"))
    return f"computed#{node.start_byte}" if name is None else name


def _field_member(context: Context, node: Syntax) -> ir.Assign | None:
    """None for an instance field whose initialiser belongs in the constructor."""
    place, name = field(node, "name"), _member_name(context, node)
    initialiser = node.child_by_field_name("value")
    is_static = has_token(node, "static")
    value: ir.Node | None
    if initialiser is None:
        value = None
    elif (function := unwrap(initialiser)).type in FUNCTION_EXPRESSIONS:
        # Even an arrow has the instance as its `this` here.
        value = lower_function(context, function, name, place, "this")
        value.kind = "classmethod" if is_static else "method"
        value.decorators = decorators(context, node.children_by_field_name("decorator"))
    elif is_static:
        value = context.expression(initialiser)
    else:
        return None
    target = ir.Name(*context.at(place), name)
    return ir.Assign(*context.at(place), target, value, annotation=annotation_of(context, node))


def _static_block(context: Context, node: Syntax) -> ir.Function:
    body = field(node, "body")

    def lower(inner: Context) -> list[ir.Node]:
        inner.declare(["this", *block_names(inner.document, body.named_children)])
        return inner.statements(body.named_children)

    text = body_text(context, body)
    return ir.Function(
        *context.at(node), "", ir.Signature(), text, deferred(context, node, lower), "this", "classmethod"
    )


def _constructor(context: Context, node: Syntax, fields: list[Syntax]) -> ir.Function:
    properties = [
        parameter
        for parameter in parts(field(node, "parameters"))
        if any(child.type in _PROPERTY_MODIFIERS for child in parameter.children)
    ]

    def set_fields(inner: Context, statements: list[ir.Node]) -> None:
        assignments = []
        for parameter in properties:
            name = field(parameter, "pattern")
            assignments.append(_set_field(inner, parameter, name, inner.text_of(name), inner.name(name)))
        start = next((index + 1 for index, candidate in enumerate(statements) if _is_super_call(candidate)), 0)
        statements[start:start] = assignments + _initialise(inner, fields)

    function = lower_method(context, node, "__init__", set_fields)
    function.text = "\n".join([*(f"this.{context.text_of(field(p, 'pattern'))}" for p in properties), function.text])
    return function


def _is_super_call(node: ir.Node) -> bool:
    return isinstance(node, ir.Call) and isinstance(node.callee, ir.Name) and node.callee.id == "super"


def _implicit_constructor(context: Context, owner: ir.Class, fields: list[Syntax]) -> ir.Function:
    position = owner.line, owner.column

    def lower(inner: Context) -> list[ir.Node]:
        inner.declare(["this", "#0"])
        arguments = ir.Item(*position, ir.Name(*position, "#0"), spread="*")
        passing_on: list[ir.Node] = [ir.Call(*position, ir.Name(*position, "super"), [arguments])]
        return (passing_on if owner.bases else []) + _initialise(inner, fields)

    signature = ir.Signature([ir.Parameter(*position, "#0", spread="*")])
    text = "super(...arguments)" if owner.bases else ""
    return ir.Function(*position, "__init__", signature, text, deferred(context, fields[0], lower), "this", "method")


def _initialise(context: Context, fields: list[Syntax]) -> list[ir.Node]:
    return [
        _set_field(
            context, node, field(node, "name"), _member_name(context, node), context.expression(field(node, "value"))
        )
        for node in fields
    ]


def _set_field(context: Context, declaration: Syntax, place: Syntax, name: str, value: ir.Node) -> ir.Node:
    position = context.at(place)
    target = ir.Member(*position, ir.Name(*position, "this"), name)
    return ir.Assign(*position, target, value, annotation=annotation_of(context, declaration))
