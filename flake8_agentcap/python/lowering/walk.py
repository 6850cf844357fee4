"""The state of one pass over libcst's tree: where it is in the text, and in which scope."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Self

import libcst as cst

from flake8_agentcap import ir
from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.python.parser import Parser
from flake8_agentcap.python.reading import unreadable

Position = tuple[int, int]
ExpressionRule = Callable[["Walk", Any], ir.Node]
StatementRule = Callable[["Walk", Any], Iterable[ir.Node]]


class Rules(NamedTuple):
    """How to lower each class of node. By name, since older releases of libcst lack the newest syntax."""

    expressions: Mapping[str, ExpressionRule]
    statements: Mapping[str, StatementRule]


class BindingScope:
    def __init__(self, renamed: Mapping[str, str], parent: BindingScope | None = None, is_class: bool = False) -> None:
        self.bound: set[str] = set()
        self.outer: set[str] = set()  # declared `global` or `nonlocal`
        self.imported: dict[str, str] = {}  # the dotted name that an import gives each variable
        self.renamed = renamed  # the targets of the enclosing comprehensions
        self.loops: list[ir.Loop] = []
        self.parent: BindingScope | None = parent.parent if parent is not None and parent.is_class else parent
        self.is_class: bool = is_class

    def qualified_name(self, node: ir.Node) -> str:
        """`importlib.import_module` or `dict`, under any alias. Empty for what the program itself binds."""
        if isinstance(node, ir.Member):
            owner = self.qualified_name(node.owner) if isinstance(node.owner, ir.Name) else ""
            return owner and f"{owner}.{node.name}"
        if not isinstance(node, ir.Name):
            return ""
        if node.id in self.bound:
            return self.imported.get(node.id, "")
        return node.id if self.parent is None else self.parent.qualified_name(node)


class Walk:
    """Positions come from a cursor, since libcst's own cost several times as much as parsing.

    So every rule must `take` each of its node's words, literals and brackets, in the order of the text. Then only
    comments and other punctuation can lie between the cursor and the next token, and a plain search finds it.
    """

    def __init__(self, parser: Parser, rules: Rules, offset: int = 0) -> None:
        self.parser = parser
        self.rules = rules
        self.text = parser.source.text
        self.offset = offset
        self.scope = BindingScope({})
        self.star_modules: list[str] = []
        self.bracket: Position = (1, 0)  # the latest parenthesis that opened an expression

    def restarted(self, offset: int, scope: BindingScope) -> Self:
        """A new walk, for a body that was deferred."""
        walk = type(self)(self.parser, self.rules, offset)
        walk.scope = BindingScope({}, scope)
        return walk

    def find(self, token: str) -> int:
        """The offset of the next `token`."""
        text, offset = self.text, self.offset
        start = text.find(token, offset)
        while start > offset and (comment := text.find("#", offset, start)) >= 0:
            offset = text.find("\n", comment) % (len(text) + 1)
            if offset > start:
                start = text.find(token, offset)
        if start < 0:
            raise self.error("libcst's tree does not match the text")
        return start

    def take(self, token: str) -> Position:
        """Move past the next `token` and say where it starts."""
        start = self.find(token)
        self.offset = start + len(token)
        line_starts = self.parser.line_starts
        line = bisect_right(line_starts, start)
        return line, start - line_starts[line - 1]

    def position(self, offset: int) -> Position:
        line = bisect_right(self.parser.line_starts, offset)
        return line, offset - self.parser.line_starts[line - 1]

    def error(self, cause: str) -> Unreadable:
        line, column = self.position(self.offset)
        return unreadable(self.parser.source, cause, line, column + 1)

    def expression(self, node: cst.BaseExpression) -> ir.Node:
        rule = self.rules.expressions.get(type(node).__name__)
        if rule is None:
            raise self._unknown(node)
        if not node.lpar:
            return rule(self, node)
        for _ in node.lpar:
            self.bracket = self.take("(")
        lowered = rule(self, node)
        for _ in node.rpar:
            self.take(")")
        return lowered

    def optional(self, node: cst.BaseExpression | None) -> ir.Node | None:
        return None if node is None else self.expression(node)

    def argument(self, node: cst.Arg) -> ir.Item:
        if node.keyword is not None:
            return ir.Item(*self.take(node.keyword.value), self.expression(node.value), node.keyword.value)
        if node.star:
            return ir.Item(*self.take(node.star), self.expression(node.value), spread=node.star)
        value = self.expression(node.value)
        return ir.Item(value.line, value.column, value)

    def target(self, node: cst.BaseExpression) -> ir.Node:
        """An expression that is assigned to, whose names then belong to this scope."""
        target = self.expression(node)
        stack = [target]
        while stack:
            part = stack.pop()
            if isinstance(part, ir.Name):
                self.scope.bound.add(part.id)
            elif isinstance(part, ir.ListOf):
                stack += [item.value for item in part.items]
        return target

    def bind(self, name: str, position: Position, value: ir.Node) -> ir.Assign:
        self.scope.bound.add(name)
        return ir.Assign(*position, ir.Name(*position, name), value)

    def statement(self, node: cst.CSTNode) -> Iterable[ir.Node]:
        rule = self.rules.statements.get(type(node).__name__)
        if rule is None:
            raise self._unknown(node)
        return rule(self, node)

    def block(self, statements: Iterable[cst.CSTNode]) -> list[ir.Node]:
        lowered: list[ir.Node] = []
        for statement in statements:
            lowered += self.statement(statement)
        return lowered

    def _unknown(self, node: cst.CSTNode) -> Unreadable:
        return self.error(f"it uses syntax that agentcap does not know yet ({type(node).__name__})")


def at(node: ir.Node) -> Position:
    return node.line, node.column


def named(value: ir.Node, name: str | None) -> ir.Node:
    """A lambda takes the name of the variable or key that it initialises."""
    if name and isinstance(value, ir.Function) and not value.name:
        value.name = name
    return value


def copied(node: ir.Node) -> ir.Node | None:
    """A second node for an operand that is written once but used twice, where reading it twice is harmless."""
    if isinstance(node, ir.Name):
        return ir.Name(*at(node), node.id)
    if isinstance(node, ir.Literal):
        return ir.Literal(*at(node), node.value)
    if isinstance(node, ir.Member) and node.key is None and (owner := copied(node.owner)):
        return ir.Member(*at(node), owner, node.name)
    match node:
        case ir.Call(callee=ir.Name(id="len") as callee, items=[item]) if value := copied(item.value):
            return ir.Call(*at(node), ir.Name(*at(callee), "len"), [ir.Item(*at(item), value)])
    return None
