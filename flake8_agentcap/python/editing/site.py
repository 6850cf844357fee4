"""The spot that an edit starts from: its syntax, where each part of it stands, and the variables in scope."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import libcst as cst

from flake8_agentcap import ir
from flake8_agentcap.frontend import Uneditable
from flake8_agentcap.python.deferring import Span
from flake8_agentcap.python.lowering.module import RULES, lower_with
from flake8_agentcap.python.lowering.walk import BindingScope, Position, Walk, at
from flake8_agentcap.python.parser import Parser

_KINDS = {"call": ir.Call, "record": ir.Record, "assign": ir.Assign}


@dataclass
class Spans:
    """What lowering finds out anyway, and only an edit needs."""

    tokens: list[Span] = field(default_factory=list)
    covered: dict[cst.CSTNode, range] = field(default_factory=dict)  # indices of `tokens`
    expressions: dict[ir.Node, cst.BaseExpression] = field(default_factory=dict)
    statements: dict[ir.Node, cst.CSTNode] = field(default_factory=dict)  # the innermost one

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
        for each in lowered:
            self.spans.statements.setdefault(each, node)
        return lowered


class Binding(NamedTuple):
    name: str
    assign: ir.Assign
    has_run: bool  # for certain, when the site is reached


class EditSite:
    def __init__(self, source: ir.Source, offset: int, kind: str) -> None:
        walk = _RecordingWalk(Parser(source), RULES)
        self.spans = walk.spans = Spans()
        self.text, self.offset = source.text, offset
        self._deferred = [function.body for function in walk.parser.deferred.values()]
        self._position = walk.position(offset)
        self.top = lower_with(walk).top
        self.path = self._path_to(_KINDS[kind])  # from the module down to the node
        self.node = self.path[-1]
        self.functions = [node for node in reversed(self.path) if isinstance(node, ir.Function)]

    def _path_to(self, kind: type[ir.Node]) -> list[ir.Node]:
        other_bodies = {self.text[start:end] for start, end in self._deferred}
        other_bodies -= {self.text[start:end] for start, end in self._deferred if start <= self.offset < end}
        parents: dict[ir.Node, ir.Node] = {}
        stack: list[ir.Node] = [self.top]
        while stack:
            node = stack.pop()
            if isinstance(node, kind) and at(node) == self._position:
                path: list[ir.Node] = [node]
                while path[-1] in parents:
                    path.append(parents[path[-1]])
                return path[::-1]
            below = list(node.children())
            if isinstance(node, ir.Function) and (node is self.top or node.text not in other_bodies):
                below += node.lower().statements
            parents.update(dict.fromkeys(below, node))
            stack += below
        raise Uneditable("the code to change is no longer there")

    def is_alone_in_its_block(self) -> bool:
        parent = self.path[-2]
        blocks = [parent.lower().statements] if isinstance(parent, ir.Function) else _blocks(parent)
        return not any(self.node in block and len(block) > 1 for block in blocks)

    def owner_of(self, name: str) -> ir.Function | None:
        return next((function for function in self.functions if name in function.lower().locals), None)

    def bindings(self, function: ir.Function) -> Iterator[Binding]:
        """The assignments to single variables of one of the enclosing functions."""
        certain = set(self._certain(function.lower().statements))
        for node in ir.walk(*function.lower().statements):
            if isinstance(node, ir.Assign) and isinstance(node.target, ir.Name):
                yield Binding(node.target.id, node, node in certain)

    def _certain(self, statements: Sequence[ir.Node]) -> Iterator[ir.Node]:
        """A `try` counts, since code that imports within one gives up where that fails."""
        for node in statements:
            if node in self.path:
                for block in _blocks(node):
                    if any(part in self.path for part in block):
                        yield from self._certain(block)
                return
            if isinstance(node, ir.Try | ir.With):
                yield from self._certain(node.body)
            yield node

    def values_of(self, name: str) -> list[cst.BaseExpression] | None:
        """Everything that a variable is ever set to; None where the file does not show that."""
        owner = self.owner_of(name)
        if owner is None or name == owner.receiver or any(name == each.name for each in owner.parameters):
            return None
        if "global " in owner.text or "nonlocal " in owner.text:
            return None
        values = []
        for node in ir.walk(*owner.lower().statements):
            target = getattr(node, "target", None) if isinstance(node, ir.Assign | ir.Loop) else None
            if target is None or isinstance(target, ir.Member):
                continue
            if any(isinstance(part, ir.Name) and part.id == name for part in ir.walk(target)):
                if not (isinstance(node, ir.Assign) and isinstance(target, ir.Name)):
                    return None
                if node.value is not None:
                    if node.value not in self.spans.expressions:
                        return None
                    values.append(self.spans.expressions[node.value])
        return values or None


def _blocks(node: ir.Node) -> list[list[ir.Node]]:
    blocks = [getattr(node, name, []) for name in ("body", "otherwise", "final")]
    return blocks + [handler.body for handler in getattr(node, "handlers", ())]
