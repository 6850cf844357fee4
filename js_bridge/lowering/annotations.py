"""TypeScript annotations, as far as they are names, members and unions."""

from __future__ import annotations

import re

from flake8_agentcap import ir
from js_bridge.lowering.context import Context
from js_bridge.specifiers import plain
from js_bridge.syntax import Syntax, field, parts

_IMPORT_TYPE = re.compile(r"""import\(\s*["'](.*)["']\s*\)""")


def annotation_of(context: Context, owner: Syntax, name: str = "type") -> ir.Node | None:
    node = owner.child_by_field_name(name)
    if node is None or node.has_error:
        return None
    result = _type(context, node)
    return None if isinstance(result, ir.Opaque) else result


def _type(context: Context, node: Syntax) -> ir.Node:
    context.descend(node)
    result: ir.Node
    match node.type:
        case "type_annotation" | "parenthesized_type":
            result = _type(context, parts(node)[0])
        case "generic_type":
            result = _type(context, field(node, "name"))
        case "type_identifier" | "identifier" | "predefined_type" | "call_expression":
            imported = _IMPORT_TYPE.fullmatch(context.text_of(node))
            result = ir.Import(*context.at(node), plain(imported[1])) if imported else context.name(node)
        case "nested_type_identifier" | "nested_identifier" | "member_expression":
            owner, *_, name = parts(node)
            result = ir.Member(*context.at(name), _type(context, owner), context.text_of(name))
        case "literal_type":
            result = context.expression(parts(node)[0])
        case "union_type":
            result = _union(context, node)
        case _:
            result = ir.Opaque(*context.at(node))
    context.depth -= 1
    return result


def _union(context: Context, node: Syntax) -> ir.Node:
    position = context.at(node)
    members = []
    stack = [node]
    while stack:
        member = stack.pop()
        if member.type == "union_type":
            stack += parts(member)[::-1]
        else:
            members.append(_type(context, member))
    # Joined pair by pair, so that a generated union of thousands stays shallow.
    while len(members) > 1:
        pairs = [members[index : index + 2] for index in range(0, len(members), 2)]
        members = [ir.Operation(*position, "|", pair) if len(pair) == 2 else pair[0] for pair in pairs]
    return members[0]
