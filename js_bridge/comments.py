"""A file's comments, and the code that each stands above."""

import re
from collections.abc import Iterator

from flake8_agentcap.frontend import Comment, Span
from js_bridge.syntax import COMMENTS, Document, Syntax

_CODE = re.compile(r"\S")
_BLOCKS = frozenset({"statement_block", "class_body", "switch_body"})
_BODY_FIELDS = ("body", "consequence", "alternative")


def comments(document: Document, wanted: re.Pattern[str]) -> Iterator[Comment]:
    nodes = (_at(document, found.start()) for found in wanted.finditer(document.text))
    for node in dict.fromkeys(node for node in nodes if node.type in COMMENTS):
        yield Comment(document.position(node.start_byte), document.text_of(node), tuple(_below(document, node)))


def _at(document: Document, offset: int) -> Syntax:
    return document.root.descendant_for_byte_range(offset, offset + 1) or document.root


def _below(document: Document, node: Syntax) -> Iterator[Span]:
    """The parser hangs a comment wherever it fits, so this starts from the next token instead of the next sibling."""
    while node.type in COMMENTS:
        if (found := _CODE.search(document.text, node.end_byte)) is None:
            return
        node = _at(document, found.start())
    start = node.start_byte
    while node.parent is not None and node.parent.parent is not None and node.parent.start_byte == start:
        node = node.parent
    while node.type in ("decorator", ".", "optional_chain", "?", ":") and node.next_named_sibling is not None:
        node = node.next_named_sibling
    for body in _bodies(node):
        yield document.position(start), document.position(body.start_byte)
        start = body.end_byte
    yield document.position(start), document.position(node.end_byte)


def _bodies(statement: Syntax) -> list[Syntax]:
    """The outermost bodies within it, in order."""
    found, stack = [], [statement]
    while stack:
        node = stack.pop()
        if node.type in _BLOCKS:
            found.append(node)
            continue
        has_bodies = node.type.endswith(("_statement", "_case", "_default")) and node.type != "labeled_statement"
        bodies = [body for name in _BODY_FIELDS if has_bodies for body in node.children_by_field_name(name)]
        found += bodies
        stack += (child for child in node.named_children if child not in bodies)
    return sorted(found, key=lambda body: body.start_byte)
