"""The spot that an edit starts from: its syntax, where each part of it stands, and the variables in scope."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple, Self

import libcst as cst
import libcst.matchers as m

from flake8_agentcap import ir
from flake8_agentcap.frontend import Uneditable
from flake8_agentcap.python.deferring import Span
from flake8_agentcap.python.lowering.module import RULES, lower_with
from flake8_agentcap.python.lowering.walk import BindingScope, Position, Walk, at
from flake8_agentcap.python.parser import Parser

_KINDS = {"call": ir.Call, "record": ir.Record, "assign": ir.Assign}
_OPENING = m.Expr(m.SimpleString() | m.ConcatenatedString()) | m.Import() | m.ImportFrom()


@dataclass
class Spans:
    """What lowering finds out anyway, and only an edit needs."""

    tokens: list[Span] = field(default_factory=list)
    covered: dict[cst.CSTNode, range] = field(default_factory=dict)  # indices of `tokens`
    expressions: dict[ir.Node, cst.BaseExpression] = field(default_factory=dict)
    statements: dict[ir.Node, cst.CSTNode] = field(default_factory=dict)  # the innermost one
    imports: list[cst.CSTNode] = field(default_factory=list)

    def of(self, node: cst.CSTNode) -> Span:
        """With its parentheses."""
        return Span(self.token(node, 0).start, self.token(node, -1).end)

    def token(self, node: cst.CSTNode, index: int) -> Span:
        return self.tokens[self.covered[node][index]]

    def token_before(self, node: cst.CSTNode) -> Span:
        return self.tokens[self.covered[node].start - 1]

    def token_after(self, node: cst.CSTNode) -> Span:
        return self.tokens[self.covered[node].stop]


class _RecordingWalk(Walk):
    spans: Spans

    def restarted(self, offset: int, scope: BindingScope) -> Self:
        walk = super().restarted(offset, scope)
        walk.spans = self.spans
        return walk

    def take(self, token: str) -> Position:
        position = super().take(token)
        self.spans.tokens.append(Span(self.offset - len(token), self.offset))
        return position

    def expression(self, node: cst.BaseExpression) -> ir.Node:
        first = len(self.spans.tokens)
        lowered = super().expression(node)
        if isinstance(node, cst.Tuple) and not node.lpar and isinstance(node.elements[-1].comma, cst.Comma):
            self.take(",")
        self.spans.covered[node] = range(first, len(self.spans.tokens))
        self.spans.expressions[lowered] = node
        return lowered

    def argument(self, node: cst.Arg) -> ir.Item:
        first = len(self.spans.tokens)
        item = super().argument(node)
        self.spans.covered[node] = range(first, len(self.spans.tokens))
        return item

    def statement(self, node: cst.CSTNode) -> list[ir.Node]:
        first = len(self.spans.tokens)
        lowered = list(super().statement(node))
        self.spans.covered[node] = range(first, len(self.spans.tokens))
        if isinstance(node, cst.Import | cst.ImportFrom):
            self.spans.imports.append(node)
        for each in lowered:
            self.spans.statements.setdefault(each, node)
        return lowered


class Imported(NamedTuple):
    variable: str
    value: ir.Import
    assign: ir.Assign


class _Body(NamedTuple):
    """What stands directly in one function."""

    nodes: dict[tuple[type[ir.Node], Position], ir.Node]
    functions: list[ir.Function]  # in the order of the text
    imports: list[Imported]  # those whose variable gets nothing else


class ParsedFile:
    """One version of the text, which all edits of a pass share. A function is lowered when an edit stands in it."""

    def __init__(self, source: ir.Source) -> None:
        self._walk = _RecordingWalk(Parser(source), RULES)
        self.spans = self._walk.spans = Spans()
        self.text = source.text
        self.top = lower_with(self._walk).top
        self.parents: dict[ir.Node, ir.Node] = {}
        self._bodies: dict[ir.Function, _Body] = {}

    def path_to(self, kind: type[ir.Node], offset: int) -> list[ir.Node]:
        """From the module down to the node."""
        if (node := self._find(self.top, kind, self._walk.position(offset))) is None:
            raise Uneditable("the code to change is no longer there")
        path = [node]
        while path[-1] in self.parents:
            path.append(self.parents[path[-1]])
        return path[::-1]

    def _find(self, function: ir.Function, kind: type[ir.Node], position: Position) -> ir.Node | None:
        nodes, inner, _ = self._body(function)
        earlier = reversed(range(bisect_right(inner, position, key=at)))
        within = (self._find(inner[index], kind, position) for index in earlier)
        return nodes.get((kind, position)) or next(filter(None, within), None)

    def imports_of(self, function: ir.Function) -> list[Imported]:
        return self._body(function).imports

    def _body(self, function: ir.Function) -> _Body:
        if function not in self._bodies:
            statements = function.lower().statements
            nodes = ir.walk(*statements)
            self.parents.update(dict.fromkeys(statements, function))
            self.parents.update((child, node) for node in nodes for child in node.children())
            functions = sorted((node for node in nodes if isinstance(node, ir.Function)), key=at)
            by_place = {(type(node), at(node)): node for node in reversed(nodes)}
            self._bodies[function] = _Body(by_place, functions, _lasting_imports(nodes))
        return self._bodies[function]

    @cached_property
    def opening(self) -> list[cst.CSTNode]:
        """The docstring and imports with which the file starts."""
        statements = dict.fromkeys(self.spans.statements[node] for node in self.top.lower().statements)
        return list(takewhile(lambda statement: m.matches(statement, _OPENING), statements))


def _lasting_imports(nodes: Sequence[ir.Node]) -> list[Imported]:
    assigned = [
        (node.target.id, node) for node in nodes if isinstance(node, ir.Assign) and isinstance(node.target, ir.Name)
    ]
    replaced = {name for name, assign in assigned if not _keeps_import(assign.value)}
    return [
        Imported(name, assign.value, assign)
        for name, assign in assigned
        if isinstance(assign.value, ir.Import) and name not in replaced
    ]


def _keeps_import(value: ir.Node | None) -> bool:
    """`None` is the usual stand-in for a package that is not installed."""
    return value is None or isinstance(value, ir.Import) or (isinstance(value, ir.Literal) and value.value is None)


class EditSite:
    def __init__(self, file: ParsedFile, offset: int, kind: str) -> None:
        self.file, self.spans, self.text, self.offset = file, file.spans, file.text, offset
        self.path = file.path_to(_KINDS[kind], offset)
        self.node = self.path[-1]
        self.functions = [node for node in reversed(self.path) if isinstance(node, ir.Function)]

    def owner_of(self, name: str) -> ir.Function | None:
        return next((function for function in self.functions if name in function.lower().locals), None)

    def has_run(self, node: ir.Node) -> bool:
        """For certain, when the site is reached. A `try` counts: code that imports in one gives up where that fails."""
        while (parent := self.file.parents[node]) not in self.path:
            if not (isinstance(parent, ir.Try | ir.With) and node in parent.body):
                return False
            node = parent
        if parent is self.node:
            return False
        onward = self.path[self.path.index(parent) + 1]
        is_beside = isinstance(parent, ir.Function) or any(
            node in block and onward in block for block in _blocks(parent)
        )
        return is_beside and at(node) < at(onward)


def _blocks(node: ir.Node) -> list[list[ir.Node]]:
    blocks = [getattr(node, name, []) for name in ("body", "otherwise", "final")]
    return blocks + [handler.body for handler in getattr(node, "handlers", ())]
