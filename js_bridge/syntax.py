"""A parsed file, and small questions about tree-sitter's nodes."""

from __future__ import annotations

import io
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

import tree_sitter

from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.ir import Source

Syntax = tree_sitter.Node

COMMENTS = frozenset({"comment", "html_comment", "hash_bang_line"})
# Syntax that leaves its operand's value as it is.
WRAPPERS = frozenset(
    {
        "as_expression",
        "instantiation_expression",
        "non_null_expression",
        "parenthesized_expression",
        "satisfies_expression",
        "type_assertion",
    }
)


class Document:
    """The parser is given one byte for each character, so a node's byte offsets are offsets in `text`."""

    def __init__(self, source: Source, root: Syntax, language: tree_sitter.Language) -> None:
        self.source, self.language = source, language
        self.text = source.text
        self.root = root
        lines = io.BytesIO(source.text.encode("ascii", "replace") + b"\n")
        self.line_starts = array("i", accumulate(map(len, lines), initial=0))

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1]

    def text_of(self, node: Syntax) -> str:
        return self.text[node.start_byte : node.end_byte]

    def unreadable(self, cause: str, node: Syntax) -> Unreadable:
        line, column = self.position(node.start_byte)
        return Unreadable(cause, line, column + 1)


def field(node: Syntax, name: str) -> Syntax:
    """A child that the grammar requires. Error recovery makes up a missing one, so it is always there."""
    child = node.child_by_field_name(name)
    if child is None:
        raise Unreadable("the parser could not make out its structure", node.start_point[0] + 1)
    return child


def parts(node: Syntax) -> list[Syntax]:
    """The children that are neither punctuation, nor comments, nor text that the parser skipped."""
    return [child for child in node.named_children if not child.is_extra]


def has_token(node: Syntax, token: str) -> bool:
    return any(child.type == token for child in node.children)


def operand_of(wrapper: Syntax) -> Syntax:
    return parts(wrapper)[-1 if wrapper.type == "type_assertion" else 0]


def unwrap(node: Syntax) -> Syntax:
    while node.type in WRAPPERS:
        node = operand_of(node)
    return node


def errors_in(root: Syntax) -> Iterator[Syntax]:
    """The outermost nodes that the parser skipped or made up, in source order."""
    stack = [root] if root.has_error else []
    while stack:
        node = stack.pop()
        below = [] if node.is_error else [child for child in node.children if child.has_error]
        if below:
            stack.extend(reversed(below))
        else:
            yield node
