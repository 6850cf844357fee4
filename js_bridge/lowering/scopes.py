"""Block scope, turned into the IR's function scope by renaming."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from js_bridge.syntax import Document, Syntax, parts


class BlockScope:
    """A block or a function. Closures keep theirs, so a body that is lowered later sees the same names."""

    __slots__ = ("constants", "loaders", "parent", "variables")

    def __init__(self, parent: BlockScope | None) -> None:
        self.parent = parent
        self.variables: dict[str, str] = {}  # as written, to its name in the IR
        self.constants: dict[str, str] = {}  # strings, which may turn out to be module specifiers
        self.loaders: set[str] = set()  # variables that work as `require` does

    def owner_of(self, name: str) -> BlockScope | None:
        scope: BlockScope | None = self
        while scope is not None and name not in scope.variables:
            scope = scope.parent
        return scope


NAMED_DECLARATIONS = frozenset(
    {
        "abstract_class_declaration",
        "class_declaration",
        "enum_declaration",
        "function_declaration",
        "generator_function_declaration",
    }
)
_INNER_PATTERN = {
    "assignment_pattern": "left",
    "object_assignment_pattern": "left",
    "pair_pattern": "value",
    "variable_declarator": "name",
}
_PATTERN_LISTS = frozenset(
    {"array_pattern", "lexical_declaration", "object_pattern", "rest_pattern", "variable_declaration"}
)


def bound_names(document: Document, node: Syntax) -> Iterator[str]:
    """The variables that a pattern or a declaration binds."""
    stack = [node]
    while stack:
        node = stack.pop()
        kind = node.type
        if kind in ("identifier", "shorthand_property_identifier_pattern", "type_identifier"):
            yield document.text_of(node)
        elif kind in _PATTERN_LISTS:
            stack.extend(reversed(parts(node)))
        elif kind in _INNER_PATTERN or kind in NAMED_DECLARATIONS:
            inner = node.child_by_field_name(_INNER_PATTERN.get(kind, "name"))
            if inner is not None:
                stack.append(inner)


def block_names(document: Document, statements: Iterable[Syntax]) -> Iterator[str]:
    """The variables that belong to the block with these statements, from its very start."""
    for statement in statements:
        kind = statement.type
        if kind == "lexical_declaration" or kind in NAMED_DECLARATIONS:
            yield from bound_names(document, statement)
        elif kind == "export_statement":
            yield from block_names(document, statement.children_by_field_name("declaration"))
