"""Names, members and operators."""

from __future__ import annotations

import libcst as cst

from flake8_agentcap import ir
from flake8_agentcap.python.lowering.walk import ExpressionRule, Position, Walk, at, copied, named

_CONSTANTS = {"True": True, "False": False, "None": None}
OPERATORS = {
    "Add": "+",
    "And": "and",
    "BitAnd": "&",
    "BitOr": "|",
    "BitXor": "^",
    "Divide": "/",
    "Equal": "==",
    "FloorDivide": "//",
    "GreaterThan": ">",
    "GreaterThanEqual": ">=",
    "In": "in",
    "Is": "is",
    "IsNot": "is not",
    "LeftShift": "<<",
    "LessThan": "<",
    "LessThanEqual": "<=",
    "MatrixMultiply": "@",
    "Modulo": "%",
    "Multiply": "*",
    "NotIn": "not in",
    "Or": "or",
    "Power": "**",
    "RightShift": ">>",
    "Subtract": "-",
}
_MAX_QUOTED_NAMES = 100
_SAME_AS = {"is": "==", "is not": "!=", "<>": "!="}


def _name(walk: Walk, node: cst.Name) -> ir.Node:
    name = node.value
    line, column = walk.take(name)
    if name in _CONSTANTS:
        return ir.Literal(line, column, _CONSTANTS[name])
    return ir.Name(line, column, walk.scope.renamed.get(name, name))


def _attribute(walk: Walk, node: cst.Attribute) -> ir.Node:
    owner = walk.expression(node.value)
    return ir.Member(*walk.take(node.attr.value), owner, node.attr.value)


def _subscript(walk: Walk, node: cst.Subscript) -> ir.Node:
    owner = walk.expression(node.value)
    bracket = walk.take("[")
    items = [_index(walk, element.slice, bracket) for element in node.slice]
    walk.take("]")
    if len(items) > 1 or items[0].spread or isinstance(node.slice[0].comma, cst.Comma):
        return ir.Member(*bracket, owner, None, ir.ListOf(*bracket, items))
    key = items[0].value
    if isinstance(key, ir.Literal) and isinstance(key.value, str):
        return ir.Member(*at(key), owner, key.value)
    return ir.Member(*bracket, owner, None, key)


def _index(walk: Walk, node: cst.BaseSlice, bracket: Position) -> ir.Item:
    if isinstance(node, cst.Slice):
        ends = [walk.optional(end) or ir.Literal(*bracket, None) for end in (node.lower, node.upper, node.step)]
        return ir.Item(*bracket, ir.Operation(*bracket, "slice", ends))
    assert isinstance(node, cst.Index)
    value = walk.expression(node.value)
    return ir.Item(*at(value), value, spread=node.star or "")


def _binary(walk: Walk, node: cst.BinaryOperation | cst.BooleanOperation) -> ir.Node:
    left = walk.expression(node.left)
    operator = OPERATORS[type(node.operator).__name__]
    walk.take(operator)
    return ir.Operation(*at(left), operator, [left, walk.expression(node.right)])


def _comparison(walk: Walk, node: cst.Comparison) -> ir.Node:
    left = walk.expression(node.left)
    tests: list[ir.Node] = []
    for target in node.comparisons:
        if tests:
            left = copied(left) or ir.Opaque(*at(left))
        sign = target.operator
        operator = sign.value if isinstance(sign, cst.NotEqual) else OPERATORS[type(sign).__name__]
        for word in operator.split():
            walk.take(word)
        right = walk.expression(target.comparator)
        tests.append(ir.Operation(*at(left), _SAME_AS.get(operator, operator), [left, right]))
        left = right
    return joined("and", tests)


def joined(operator: str, operands: list[ir.Node]) -> ir.Node:
    result = operands[0]
    for operand in operands[1:]:
        result = ir.Operation(*at(result), operator, [result, operand])
    return result


def _unary(walk: Walk, node: cst.UnaryOperation) -> ir.Node:
    if isinstance(node.operator, cst.Not):
        return ir.Operation(*walk.take("not"), "not", [walk.expression(node.expression)])
    if isinstance(node.operator, cst.Minus):
        return ir.Operation(*walk.take("-"), "neg", [walk.expression(node.expression)])
    if isinstance(node.operator, cst.BitInvert):
        return ir.Opaque(*walk.take("~"), [walk.expression(node.expression)])
    walk.take("+")
    return walk.expression(node.expression)


def _conditional(walk: Walk, node: cst.IfExp) -> ir.Node:
    then = walk.expression(node.body)
    walk.take("if")
    test = walk.expression(node.test)
    walk.take("else")
    return ir.Operation(*at(then), "if", [test, then, walk.expression(node.orelse)])


def _await(walk: Walk, node: cst.Await) -> ir.Node:
    return ir.Operation(*walk.take("await"), "await", [walk.expression(node.expression)])


def _yield(walk: Walk, node: cst.Yield) -> ir.Node:
    position = walk.take("yield")
    if isinstance(node.value, cst.From):
        walk.take("from")
        return ir.Operation(*position, "yield from", [walk.expression(node.value.item)])
    return ir.Operation(*position, "yield", [walk.optional(node.value) or ir.Literal(*position, None)])


def _walrus(walk: Walk, node: cst.NamedExpr) -> ir.Node:
    target = walk.target(node.target)
    walk.take(":=")
    return assignment(target, walk.expression(node.value))


def assignment(target: ir.Node, value: ir.Node) -> ir.Assign:
    if isinstance(target, ir.Name):
        named(value, target.id)
    elif isinstance(target, ir.Member):
        named(value, target.name)
    return ir.Assign(*at(target), target, value)


def annotation(walk: Walk, node: cst.Annotation | None) -> ir.Node | None:
    """An annotation as an expression, also a quoted one that is made of dotted names and `|`."""
    if node is None:
        return None
    lowered = walk.expression(node.annotation)
    if not (isinstance(lowered, ir.Literal) and isinstance(lowered.value, str)):
        return lowered
    choices = [choice.strip().split(".") for choice in lowered.value.split("|")]
    if sum(map(len, choices)) > _MAX_QUOTED_NAMES or not all(
        name.isidentifier() for names in choices for name in names
    ):
        return lowered
    return joined("|", [_dotted(names, at(lowered)) for names in choices])


def _dotted(names: list[str], position: Position) -> ir.Node:
    node: ir.Node = ir.Literal(*position, None) if names[0] == "None" else ir.Name(*position, names[0])
    for name in names[1:]:
        node = ir.Member(*position, node, name)
    return node


EXPRESSIONS: dict[str, ExpressionRule] = {
    "Attribute": _attribute,
    "Await": _await,
    "BinaryOperation": _binary,
    "BooleanOperation": _binary,
    "Comparison": _comparison,
    "IfExp": _conditional,
    "Name": _name,
    "NamedExpr": _walrus,
    "Subscript": _subscript,
    "UnaryOperation": _unary,
    "Yield": _yield,
}
