"""TypeScript annotations, as far as they are names, members and unions."""

from __future__ import annotations

import re

from flake8_agentcap import ir
from js_bridge.lowering.context import Context
from js_bridge.specifiers import plain
from js_bridge.syntax import Syntax, field, parts

_IMPORT_TYPE = re.compile(r"""import\(\s*["'](.*)["']\s*\)""")
_NARROWING = frozenset({"Pick", "Omit", "Readonly", "Required", "NonNullable"})
_NAMES = frozenset({"type_identifier", "nested_type_identifier"})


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
            result = _type(context, _narrowed(context, node) or field(node, "name"))
        case "type_identifier" if (meant := _aliased(context, context.text_of(node))) is not None:
            result = _type(context, meant)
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


def _narrowed(context: Context, generic: Syntax) -> Syntax | None:
    """`T` for `Pick<T, "a">` and the like, whose members are still those of a `T`."""
    given = parts(field(generic, "type_arguments")) if context.text_of(field(generic, "name")) in _NARROWING else ()
    return given[0] if given and given[0].type in _NAMES else None


def _aliased(context: Context, name: str) -> Syntax | None:
    """The type of which `type Name = Pick<T, "a">`, at the top of the file, is a part."""
    file = context.file
    if file.type_aliases is None:
        statements = (node.child_by_field_name("declaration") or node for node in parts(context.document.root))
        declared = [node for node in statements if node.type == "type_alias_declaration" and not node.has_error]
        values = {context.text_of(field(node, "name")): field(node, "value") for node in declared}
        meant = {alias: _narrowed(context, value) for alias, value in values.items() if value.type == "generic_type"}
        # An alias of another is left alone, since they may form a circle.
        file.type_aliases = {
            alias: node for alias, node in meant.items() if node and context.text_of(node) not in values
        }
    return file.type_aliases.get(name)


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
