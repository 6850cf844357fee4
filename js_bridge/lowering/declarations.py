"""Variables, enums and namespaces."""

from __future__ import annotations

from flake8_agentcap import ir
from js_bridge.lowering import commonjs
from js_bridge.lowering.annotations import annotation_of
from js_bridge.lowering.context import Context, statement
from js_bridge.lowering.functions import named_value
from js_bridge.lowering.scopes import block_names, bound_names
from js_bridge.strings import key_name
from js_bridge.syntax import Syntax, field, parts

_VARIABLES = ("lexical_declaration", "variable_declaration")


@statement(*_VARIABLES)
def _variables(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    keyword = node.children[0].type
    for declarator in node.named_children:
        if declarator.type != "variable_declarator":
            continue
        pattern, initialiser = field(declarator, "name"), declarator.child_by_field_name("value")
        if keyword == "var":
            if initialiser is None and context.text_of(pattern) in context.locals:
                continue  # declaring a `var` again leaves its value alone
            context.declare(bound_names(context.document, pattern))
        target = context.expression(pattern)
        value: ir.Node
        if initialiser is None:
            # A `const` with no value is only declared here, and defined elsewhere.
            position = target.line, target.column
            value = ir.Opaque(*position) if keyword == "const" else ir.Literal(*position, ir.UNDEFINED)
        elif isinstance(target, ir.Name):
            value = named_value(context, initialiser, context.text_of(pattern), pattern)
            commonjs.note_variable(context, target, value, keyword == "const")
        else:
            value = context.expression(initialiser)
        if lost := context.lost_in(declarator):
            value = ir.Opaque(value.line, value.column, [value, *lost], damaged=True)
        out.append(ir.Assign(target.line, target.column, target, value, "", annotation_of(context, declarator)))


@statement("ambient_declaration")
def _ambient(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    """`declare const x: T` has a value, but not one that this file shows."""
    for declaration in parts(node):
        if declaration.type in _VARIABLES:
            for declarator in parts(declaration):
                if (name := declarator.child_by_field_name("name")) is not None:
                    context.declare(bound_names(context.document, name))
                    target, value = context.expression(name), ir.Opaque(*context.at(name))
                    out.append(ir.Assign(*context.at(name), target, value, "", annotation_of(context, declarator)))


@statement("enum_declaration")
def _enum(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    name, body = field(node, "name"), field(node, "body")
    items = []
    following: int | None = 0
    for member in parts(body):
        position = context.at(member)
        value: ir.Node
        if member.type == "enum_assignment":
            member, value = field(member, "name"), context.expression(field(member, "value"))
        else:
            value = ir.Opaque(*position) if following is None else ir.Literal(*position, following)
        following = value.value + 1 if isinstance(value, ir.Literal) and isinstance(value.value, int) else None
        items.append(ir.Item(*position, value, key_name(context.document, member) or ""))
    out.append(ir.Assign(*context.at(name), context.name(name), ir.Record(*context.at(body), items)))


@statement("internal_module", "module")
def _namespace(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    """A block, and then a record of what it exports."""
    name, body = field(node, "name"), node.child_by_field_name("body")
    if body is None:
        return
    position = context.at(name)
    # A namespace may add to a class, a function or an earlier namespace of the same name.
    is_new = name.type == "identifier" and context.text_of(name) not in context.scope.variables
    outer = context.enter(block_names(context.document, body.named_children), body)
    items = []
    members = []
    for member in body.named_children:
        declaration = member.child_by_field_name("declaration") if member.type == "export_statement" else None
        members.append(declaration or member)
        for exported in bound_names(context.document, declaration) if declaration else ():
            items.append(ir.Item(*position, ir.Name(*position, context.variable(exported)), exported))
    out += context.statements(members)
    context.scope = outer
    if is_new:
        context.declare([context.text_of(name)])
        out.append(ir.Assign(*position, context.name(name), ir.Record(*context.at(body), items)))
