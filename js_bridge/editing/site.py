"""The spot that an edit starts from, and the declarations that it can see."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap.frontend import Uneditable
from js_bridge.lowering.modules import imported_names
from js_bridge.lowering.scopes import NAMED_DECLARATIONS, bound_names
from js_bridge.syntax import Document, Syntax, parts

_VARIABLES = ("lexical_declaration", "variable_declaration")
_BLOCKS = ("program", "statement_block", "switch_case", "switch_default")
# For each kind of edit, the syntax that it can start from, and the part of it that holds the edit's position.
_STARTS: dict[str, dict[str, str | None]] = {
    "call": {"call_expression": "function", "new_expression": "constructor"},
    "record": {"object": None},
    "assign": {
        "assignment_expression": "left",
        "assignment_pattern": "left",
        "augmented_assignment_expression": "left",
        "object_assignment_pattern": "left",
        "public_field_definition": "name",
        "variable_declarator": "name",
    },
}


class EditSite:
    def __init__(self, document: Document, offset: int, kind: str) -> None:
        self.document = document
        self.offset = offset
        target = document.root.descendant_for_byte_range(offset, offset + 1) or document.root
        path = [document.root]
        while path[-1] != target and (child := path[-1].child_with_descendant(target)) is not None:
            path.append(child)
        while path and not self._is_start(path[-1], kind):
            path.pop()
        if not path:
            raise Uneditable("the code to change is no longer there")
        self.path = path
        self.node = path[-1]
        if any(node.is_error for node in path):
            raise Uneditable("the code around it does not parse")

    def _is_start(self, node: Syntax, kind: str) -> bool:
        if kind == "assign" and node.type == "export_statement":
            return any(value.start_byte == self.offset for value in node.children_by_field_name("value"))
        if node.type not in _STARTS[kind]:
            return False
        name = _STARTS[kind][node.type]
        if name is None:
            return node.start_byte == self.offset
        head, arguments = node.child_by_field_name(name), node.child_by_field_name("arguments")
        is_at_bracket = arguments is not None and arguments.start_byte == self.offset
        return is_at_bracket or (head is not None and head.start_byte <= self.offset < head.end_byte)

    def statements(self) -> Iterator[Syntax]:
        """Those of the enclosing blocks, innermost first."""
        for block in reversed(self.path):
            if block.type in _BLOCKS:
                yield from (each.child_by_field_name("declaration") or each for each in parts(block))

    def declaration_of(self, name: str) -> Syntax | None:
        """The declarator, import, function, class or parameter list that gives the name its meaning here."""
        for scope in reversed(self.path):
            for declaration, pattern in self._declarations(scope):
                if name in bound_names(self.document, pattern):
                    return declaration
        return None

    def _declarations(self, scope: Syntax) -> Iterator[tuple[Syntax, Syntax]]:
        for listed in scope.children_by_field_name("parameters"):
            yield from ((listed, name) for each in parts(listed) for name in each.children_by_field_name("pattern"))
        yield from ((scope, each) for each in scope.children_by_field_name("parameter"))
        if scope.type == "for_in_statement":
            yield from ((scope, each) for each in scope.children_by_field_name("left"))
        for each in parts(scope) if scope.type in (*_BLOCKS, "for_statement") else ():
            statement = each.child_by_field_name("declaration") or each
            if statement.type in _VARIABLES:
                yield from ((declarator, declarator) for declarator in parts(statement))
            elif statement.type in NAMED_DECLARATIONS:
                yield statement, statement
            elif statement.type == "import_statement":
                yield from ((statement, variable) for variable, _ in imported_names(self.document, statement))

    def constant_value(self, name: str) -> Syntax | None:
        """The function of that name, or what a `const` of that name holds."""
        declaration = self.declaration_of(name)
        if declaration is None or declaration.type != "variable_declarator":
            return declaration if declaration is not None and declaration.type == "function_declaration" else None
        statement, target = declaration.parent, declaration.child_by_field_name("name")
        is_constant = statement is not None and statement.children[0].type == "const"
        is_whole = target is not None and target.type == "identifier"
        return declaration.child_by_field_name("value") if is_constant and is_whole else None
