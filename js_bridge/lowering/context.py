"""The state of lowering one function, and the dispatch on kinds of syntax."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from flake8_agentcap import ir
from js_bridge.limits import MAX_NESTING
from js_bridge.lowering.scopes import BlockScope, block_names
from js_bridge.specifiers import plain
from js_bridge.syntax import COMMENTS, Document, Syntax

ExpressionHandler = Callable[["Context", Syntax], ir.Node]
StatementHandler = Callable[["Context", Syntax, list[ir.Node]], None]
_Handler = TypeVar("_Handler")

EXPRESSIONS: dict[str, ExpressionHandler] = {}
STATEMENTS: dict[str, StatementHandler] = {}
TOO_DEEP = f"its code is nested more than {MAX_NESTING:,} levels deep"
# These mark damage among their own items, and so keep the rest of their meaning.
_CONTAINERS = frozenset({"array", "object", "jsx_element", "jsx_self_closing_element"})


def _registrar(table: dict[str, _Handler], kinds: Iterable[str]) -> Callable[[_Handler], _Handler]:
    def register(handler: _Handler) -> _Handler:
        table.update(dict.fromkeys(kinds, handler))
        return handler

    return register


def expression(*kinds: str) -> Callable[[ExpressionHandler], ExpressionHandler]:
    return _registrar(EXPRESSIONS, kinds)


def statement(*kinds: str) -> Callable[[StatementHandler], StatementHandler]:
    return _registrar(STATEMENTS, kinds)


@dataclass(slots=True)
class File:
    """What the functions of one file share."""

    document: Document
    exports: dict[str, str] = field(default_factory=dict)
    star_modules: list[str] = field(default_factory=list)
    exports_itself: bool = False
    renamed: set[str] = field(default_factory=set)  # only these names need a search through the scopes
    loaders: set[str] = field(default_factory=set)  # likewise, every name in some `BlockScope.loaders`
    loader_factories: set[str] = field(default_factory=lambda: {"createRequire"})
    function_characters: int = 0
    specifiers: dict[str, str] = field(default_factory=dict)
    type_aliases: dict[str, Syntax] | None = None  # found when an annotation first needs them

    def module_named(self, specifier: str) -> str:
        if (module := plain(specifier)) != specifier:
            self.specifiers[module] = specifier
        return module


class Context:
    def __init__(self, file: File, outer: BlockScope | None, depth: int) -> None:
        self.file = file
        self.document = file.document
        self.text = file.document.text
        self.is_damaged = file.document.root.has_error
        self.is_module = outer is None
        self.depth = depth
        self.scope = self.function_scope = BlockScope(outer)
        self.locals: set[str] = set()
        self.hoisted: list[ir.Node] = []  # goes before the current block's statements
        self.trailing: list[ir.Node] = []  # goes after the module's statements
        self.jump_targets: dict[str, ir.Loop | ir.Block] = {}  # by label, and by "break" and "continue"
        self.labels: list[str] = []  # of the loop that comes next
        self._line_starts = file.document.line_starts
        self._captured: dict[str, list[ir.Name]] = {}

    def at(self, node: Syntax) -> tuple[int, int]:
        offset = node.start_byte
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1]

    def text_of(self, node: Syntax) -> str:
        return self.text[node.start_byte : node.end_byte]

    def descend(self, node: Syntax) -> None:
        """Count a level of nesting. The caller takes it off `depth` again."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.document.unreadable(TOO_DEEP, node)

    def expression(self, node: Syntax) -> ir.Node:
        self.depth += 1  # `descend`, inlined on the hottest path
        if self.depth > MAX_NESTING:
            raise self.document.unreadable(TOO_DEEP, node)
        result = EXPRESSIONS.get(node.type, _unknown)(self, node)
        if self.is_damaged and node.has_error and node.type not in _CONTAINERS and not node.is_error:
            lost = self.lost_in(node)
            if lost or node.is_missing:
                result = ir.Opaque(*self.at(node), [result, *lost], damaged=True)
        self.depth -= 1
        return result

    def statement(self, node: Syntax, out: list[ir.Node]) -> None:
        kind = node.type
        handler = STATEMENTS.get(kind)
        if handler is not None:
            self.descend(node)
            if self.is_damaged and kind not in ("statement_block", "ERROR"):
                out += self.lost_in(node)
            handler(self, node, out)
            self.depth -= 1
        elif kind in EXPRESSIONS:
            out.append(self.expression(node))

    def statements(self, nodes: Iterable[Syntax]) -> list[ir.Node]:
        """Statements in the current scope, with hoisted declarations first."""
        outer, self.hoisted = self.hoisted, []
        out: list[ir.Node] = []
        for node in nodes:
            self.statement(node, out)
        out[:0] = self.hoisted
        self.hoisted = outer
        return out

    def block(self, node: Syntax) -> list[ir.Node]:
        """The body of a compound statement, with or without braces."""
        nodes = node.named_children if node.type == "statement_block" else [node]
        outer = self.enter(block_names(self.document, nodes), node)
        out = self.statements(nodes)
        self.scope = outer
        return out

    def lost_in(self, node: Syntax) -> list[ir.Node]:
        """A damaged `Opaque` for each stretch that the parser skipped directly within the node."""
        if not (self.is_damaged and node.has_error):
            return []
        return [self.expression(child) for child in node.named_children if child.is_error]

    def enter(self, names: Iterable[str], block: Syntax) -> BlockScope:
        """Open a block that declares these names. Returns the scope to go back to."""
        outer = self.scope
        if variables := {name: f"{name}#{block.start_byte}" for name in names}:
            self.scope = BlockScope(outer)
            self.scope.variables = variables
            self.file.renamed.update(variables)
            self.locals.update(variables.values())
        return outer

    def declare(self, names: Iterable[str]) -> None:
        """Add variables to the function as a whole."""
        for name in names:
            self.function_scope.variables[name] = name
            self.locals.add(name)
            # A `var` also owns the uses that came before it.
            for use in self._captured.pop(name, ()):
                use.id = name

    def name(self, node: Syntax) -> ir.Name:
        start = node.start_byte
        written = self.text[start : node.end_byte]
        line = bisect_right(self._line_starts, start)
        result = ir.Name(line, start - self._line_starts[line - 1], written)
        if written in self.file.renamed:
            result.id = self.variable(written)
            if result.id not in self.locals:
                self._captured.setdefault(written, []).append(result)
        return result

    def variable(self, written: str) -> str:
        owner = self.scope.owner_of(written)
        return written if owner is None else owner.variables[written]


def _unknown(context: Context, node: Syntax) -> ir.Node:
    return ir.Opaque(*context.at(node))


@expression("ERROR")
def _damaged_expression(context: Context, node: Syntax) -> ir.Node:
    return ir.Opaque(*context.at(node), context.statements(_fragments(node)), damaged=True)


@statement("ERROR")
def _damaged_statements(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    out.append(ir.Opaque(*context.at(node), damaged=True))
    for fragment in _fragments(node):
        context.statement(fragment, out)


def _fragments(error: Syntax) -> list[Syntax]:
    """The whole statements and expressions among what the parser gave up on."""
    fragments = []
    stack = error.named_children[::-1]
    while stack:
        node = stack.pop()
        if not node.is_error and (node.type in STATEMENTS or node.type in EXPRESSIONS):
            fragments.append(node)
        elif node.type not in COMMENTS:
            stack += node.named_children[::-1]
    return fragments
