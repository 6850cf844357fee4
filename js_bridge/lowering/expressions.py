"""Names, members, calls and operators."""

from __future__ import annotations

import math

from flake8_agentcap import ir
from js_bridge.lowering import commonjs
from js_bridge.lowering.context import Context, expression
from js_bridge.lowering.functions import named_value
from js_bridge.lowering.literals import elements, template
from js_bridge.lowering.scopes import bound_names
from js_bridge.strings import string_value
from js_bridge.syntax import COMMENTS, WRAPPERS, Syntax, field, has_token, operand_of, parts, unwrap

_NUMBERS = {"Infinity": math.inf, "NaN": math.nan}
_BINARY = {"&&": "and", "||": "or", "===": "==", "!==": "!=", ">>>": ">>"}
_UNARY = {"!": "not", "-": "neg", "typeof": "typeof", "delete": "del"}
_JSX = frozenset({"jsx_attribute", "jsx_element", "jsx_opening_element", "jsx_self_closing_element"})
# A longer `a + b + c…` is `Opaque`, since it would be as deep as it is long.
_LONGEST_CHAIN = 200


@expression("identifier", "shorthand_property_identifier")
def _identifier(context: Context, node: Syntax) -> ir.Node:
    name = context.name(node)
    return ir.Literal(name.line, name.column, _NUMBERS[name.id]) if name.id in _NUMBERS else name


@expression("this", "super", "shorthand_property_identifier_pattern")
def _name(context: Context, node: Syntax) -> ir.Node:
    return context.name(node)


@expression("meta_property")
def _meta_property(context: Context, node: Syntax) -> ir.Node:
    is_module = context.text_of(node) == "import.meta"
    return ir.Name(*context.at(node), "import meta") if is_module else ir.Opaque(*context.at(node))


@expression("regex")
def _opaque(context: Context, node: Syntax) -> ir.Node:
    return ir.Opaque(*context.at(node))


@expression(*WRAPPERS, "computed_property_name")
def _wrapper(context: Context, node: Syntax) -> ir.Node:
    return context.expression(operand_of(node))


@expression("sequence_expression")
def _sequence(context: Context, node: Syntax) -> ir.Node:
    return ir.Opaque(*context.at(node), [context.expression(part) for part in parts(node)])


@expression("member_expression", "nested_identifier")
def _member(context: Context, node: Syntax) -> ir.Node:
    owner = context.expression(field(node, "object"))
    name = field(node, "property")
    member = ir.Member(*context.at(name), owner, context.text_of(name), None, _is_optional(node))
    return commonjs.exported_variable(context, member) if context.file.exports else member


@expression("subscript_expression")
def _subscript(context: Context, node: Syntax) -> ir.Node:
    owner = context.expression(field(node, "object"))
    index = field(node, "index")
    name = string_value(context.document, unwrap(index))
    key = context.expression(index) if name is None else None
    return ir.Member(*context.at(index), owner, name, key, _is_optional(node))


def _is_optional(link: Syntax) -> bool:
    return link.child_by_field_name("optional_chain") is not None


@expression("call_expression", "new_expression")
def _call(context: Context, node: Syntax) -> ir.Node:
    function = node.child_by_field_name("function") or field(node, "constructor")
    arguments = node.child_by_field_name("arguments")
    callee = _callee(context, function)
    if arguments is None:
        items = []
    elif arguments.type == "template_string":
        items = [ir.Item(*context.at(arguments), template(context, arguments))]
    else:
        items = elements(context, arguments)
    if items and (module := commonjs.loaded_module(context, callee, items[0].value)) is not None:
        return ir.Import(*context.at(node), module)
    match callee, items:
        case ir.Member(name="includes", owner=ir.ListOf() as listed), [ir.Item(value=subject, spread="")]:
            return ir.Operation(callee.line, callee.column, "in", [subject, listed])
    is_named = type(callee) is ir.Name or (type(callee) is ir.Member and callee.key is None)
    position = (callee.line, callee.column) if is_named else context.at(arguments or node)
    return ir.Call(*position, callee, items, _type_arguments(node), has_token(node, "?."))


def _type_arguments(call: Syntax) -> tuple[str, ...]:
    given = call.child_by_field_name("type_arguments")
    pending, found = [] if given is None else parts(given), []
    for node in pending:
        if node.type in ("union_type", "readonly_type", "parenthesized_type"):
            pending += parts(node)
        else:
            name = ((node.child_by_field_name("name") or node).text or b"").decode()
            found.append("[]" if node.type == "array_type" or name in ("Array", "ReadonlyArray") else name)
    return tuple(found)


def _callee(context: Context, node: Syntax) -> ir.Node:
    kind = node.type
    if kind == "import":
        return ir.Name(*context.at(node), "import")
    if kind == "parenthesized_expression" and (inner := unwrap(node)).type == "sequence_expression":
        *before, last = parts(inner)
        if [part.type for part in before] == ["number"]:  # compilers write `(0, f)(x)` to drop the receiver
            return context.expression(last)
    return context.expression(node)


@expression("await_expression")
def _await(context: Context, node: Syntax) -> ir.Node:
    operand = parts(node)[0]
    value = context.expression(operand)
    return value if _is_using(operand) else ir.Operation(*context.at(node), "await", [value])


@expression("yield_expression")
def _yield(context: Context, node: Syntax) -> ir.Node:
    operands = [context.expression(part) for part in parts(node)]
    operator = "yield from" if any(child.type == "*" for child in node.children) else "yield"
    return ir.Operation(*context.at(node), operator, operands or [ir.Literal(*context.at(node), ir.UNDEFINED)])


@expression("unary_expression")
def _unary(context: Context, node: Syntax) -> ir.Node:
    operator = field(node, "operator").type
    operand = context.expression(field(node, "argument"))
    if operator in _UNARY:
        return ir.Operation(*context.at(node), _UNARY[operator], [operand])
    if isinstance(operand, ir.Literal):
        if operator == "void":
            return ir.Literal(*context.at(node), ir.UNDEFINED)
        if operator == "+" and type(operand.value) in (int, float):
            return operand
    return ir.Opaque(*context.at(node), [operand])


@expression("binary_expression")
def _binary(context: Context, node: Syntax) -> ir.Node:
    links = [node]
    first = field(node, "left")
    while first.type == "binary_expression" and not first.has_error:
        links.append(first)
        first = field(first, "left")
    links.reverse()
    position = context.at(node)
    if len(links) > _LONGEST_CHAIN:
        terms = [first, *(field(link, "right") for link in links)]
        return ir.Opaque(*position, [context.expression(term) for term in terms])
    context.depth += len(links) - 1
    result = context.expression(first)
    for link in links:
        result = _operation(position, field(link, "operator").type, result, context.expression(field(link, "right")))
    context.depth -= len(links) - 1
    return result


def _operation(position: tuple[int, int], operator: str, left: ir.Node, right: ir.Node) -> ir.Node:
    if operator in ("==", "!=") and (_is_nullish(left) or _is_nullish(right)):
        test = ir.Operation(*position, "nullish", [left if _is_nullish(right) else right])
        return test if operator == "==" else ir.Operation(*position, "not", [test])
    return ir.Operation(*position, _BINARY.get(operator, operator), [left, right])


def _is_nullish(node: ir.Node) -> bool:
    return isinstance(node, ir.Literal) and (node.value is None or node.value is ir.UNDEFINED)


@expression("ternary_expression")
def _ternary(context: Context, node: Syntax) -> ir.Node:
    operands = [context.expression(field(node, name)) for name in ("condition", "consequence", "alternative")]
    return ir.Operation(*context.at(node), "if", operands)


@expression("assignment_expression")
def _assignment(context: Context, node: Syntax) -> ir.Node:
    left = field(node, "left")
    if _is_using(node):
        context.declare(bound_names(context.document, left))
    target = context.expression(left)
    name = left.child_by_field_name("property") or left
    is_named = name.type in ("identifier", "property_identifier")
    value = named_value(context, field(node, "right"), context.text_of(name) if is_named else "", name)
    return commonjs.assignment(context, target, value)


def _is_using(node: Syntax) -> bool:
    """The grammar reads the declaration `using x = y` as an assignment."""
    return node.type == "assignment_expression" and node.children[0].type == "using"


@expression("augmented_assignment_expression")
def _augmented_assignment(context: Context, node: Syntax) -> ir.Node:
    target = context.expression(field(node, "left"))
    operator = field(node, "operator").type.removesuffix("=")
    value = context.expression(field(node, "right"))
    return ir.Assign(target.line, target.column, target, value, _BINARY.get(operator, operator))


@expression("update_expression")
def _update(context: Context, node: Syntax) -> ir.Node:
    target = context.expression(field(node, "argument"))
    operator = field(node, "operator")
    sign, position = operator.type[0], context.at(operator)
    change = ir.Assign(target.line, target.column, target, ir.Literal(*position, 1), sign)
    outer = node.parent if operator.start_byte > node.start_byte else None
    is_a_step = outer is not None and outer.child_by_field_name("increment") == node
    if outer is None or is_a_step or outer.type in ("expression_statement", "sequence_expression"):
        return change
    # The value of `x++` is the one before the change.
    return ir.Operation(target.line, target.column, "-" if sign == "+" else "+", [change, ir.Literal(*position, 1)])


@expression("jsx_element", "jsx_self_closing_element")
def _jsx(context: Context, node: Syntax) -> ir.Node:
    embedded: list[ir.Node] = []
    stack = [node]
    while stack:
        markup = stack.pop()
        kind = markup.type
        if kind in _JSX:
            stack += markup.named_children[::-1]
        elif kind == "ERROR":
            embedded.append(context.expression(markup))
        elif kind == "jsx_expression":
            for part in markup.named_children:
                if part.type not in COMMENTS:
                    embedded.append(context.expression(parts(part)[0] if part.type == "spread_element" else part))
    return ir.Opaque(*context.at(node), embedded)
