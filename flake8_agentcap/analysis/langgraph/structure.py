"""A graph's nodes and edges, rebuilt from the calls on its builder and from what its functions return."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, uses
from flake8_agentcap.analysis.langgraph.schema import Schema, schema_of
from flake8_agentcap.analysis.langgraph.steps import Step
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog import model, patterns
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.call_graph import handed_functions
from flake8_agentcap.semantic.inference import arguments, classes, containers, expressions, members, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import ABSENT, BoundExpr, Closure, External, Invocation, Value

START, END = "__start__", "__end__"
_TOOL_NODE = "tools"  # the name that a prebuilt tool node gives itself


@dataclass(eq=False)
class Node:
    name: str
    action: Value
    added: Invocation
    step: Step | None

    @property
    def is_unknown(self) -> bool:
        return self.step is None and any(isinstance(root, values.Unknown) for root in values.roots(self.action))

    @property
    def is_subgraph(self) -> bool:
        return bool(self._loops)

    @property
    def is_prebuilt(self) -> bool:
        """A framework's own node or agent, which only adds messages."""
        is_tools = any(root.name.endswith("Node()") for root in classes.externals(self.action))
        return is_tools or (self.is_subgraph and not self.subgraphs)

    @cached_property
    def subgraphs(self) -> list[Graph]:
        return [Graph(use) for use in self._loops if use.spec.is_graph]

    @cached_property
    def _loops(self) -> list[Use[model.Entry]]:
        """The graphs and prebuilt agents that the node may be."""
        return list(uses.objects(self.action, self.added.frame)) if self.step is None else []


@dataclass(eq=False)
class Edge:
    source: str
    target: str
    expr: BoundExpr
    is_conditional: bool = False
    step: Step | None = None  # what chooses it
    is_read: bool = True  # false where its router cannot be
    labels: list[str] = field(default_factory=list)  # the answers that choose it
    choices: list[ir.Node] = field(default_factory=list)  # the results of its step that may


class Graph:
    def __init__(self, use: Use[model.Entry]) -> None:
        self.use = use
        self.words = use.spec.framework.graph or model.Graph()
        self.schema: Schema = schema_of(use)
        self.nodes: dict[str, Node] = {}
        self.edges: list[Edge] = []
        self._open: list[Edge] = []  # with no target
        self.is_complete = use.made is not None
        links = list({link.invocation: link for link in reversed(use.links)}.values())
        for method, invocation in links:
            if method in self.words.add_node:
                self._add_node(invocation)
            elif method in self.words.add_sequence:
                self._add_sequence(invocation)
        for method, invocation in links:
            self._add_edges(method, invocation)
        for node in self.nodes.values():
            if node.step is not None:
                self._route(node.name, node.step, ABSENT, None)
        self._connect_orphans()
        self.is_complete &= bool(self.nodes) and not self._open

    def _connect_orphans(self) -> None:
        """If only one step's choice cannot be read, it leads to the nodes that no edge does."""
        reached = {edge.target for edge in self.edges}
        if self.is_complete and len({edge.step for edge in self._open}) == 1:
            first, choices = self._open[0], [choice for edge in self._open for choice in edge.choices]
            others = (name for name in (*self.nodes, END) if name not in reached or name == END)
            self.edges += [replace(first, target=name, labels=[name], choices=choices) for name in others]

    def names(self, value: Value) -> list[str | None]:
        """The nodes that a value may name; None for one that the source does not show."""
        found: list[str | None] = []
        for root in (root for item in options.elements(value) for root in values.roots(item)):
            name = values.text(root) if not isinstance(root, External) else root.name
            if isinstance(root, External) and root.invocation and patterns.matches(self.words.send, root.name):
                found += self.names(arguments.argument(root.invocation, "node", 0))
            elif isinstance(root, values.Const) and not isinstance(root.value, str):
                found += [] if values.is_null(root) else [str(root.value)]
            elif name is not None and patterns.matches((*self.words.start, *self.words.end), name):
                found.append(START if patterns.matches(self.words.start, name) else END)
            else:
                found.append(None if isinstance(root, External) else name)
        return found

    def _add_node(self, added: Invocation) -> None:
        first, action = arguments.argument(added, "node", 0), arguments.argument(added, "action", 1)
        if containers.is_record(first):
            for name, entry in containers.entries(first)[0].items():
                self._register(name, entry, added)
        elif action is ABSENT:
            self._register(None, first, added)
        else:
            if rows := _rows_of(added):
                for row in rows:
                    self._register(values.text(row[0]), row[1], added)
                return
            names = self.names(first)
            self.is_complete &= None not in names
            # Where a loop adds several nodes, which function goes with which name is lost.
            is_clear = len(names) == 1 or values.sole(action) is not None
            for name in filter(None, names):
                self._register(name, action if is_clear else expressions.COMPUTED, added)

    def _register(self, name: str | None, action: Value, added: Invocation) -> str | None:
        function = _function_of(action)
        if name is None and function is not None:
            name = function.scope.function.name
        elif name is None:
            is_external = isinstance(values.sole(action), External)
            name = values.text(members.option(action, "name")) or (_TOOL_NODE if is_external else None)
        if name:
            self.nodes[name] = Node(name, action, added, _step_of(action))
        self.is_complete &= bool(name)
        return name

    def _add_sequence(self, added: Invocation) -> None:
        given = arguments.argument(added, "nodes", 0)
        if containers.is_record(given):
            names = [self._register(key, entry, added) for key, entry in containers.entries(given)[0].items()]
        else:
            pairs = [options.elements(item) for item in options.elements(given)]
            names = [
                self._register(values.text(pair[0]) if len(pair) > 1 else None, pair[-1], added)
                for pair in pairs
                if pair
            ]
        self.edges += [Edge(a, b, added.expr) for a, b in pairwise(names) if a and b]

    def _add_edges(self, method: str, given: Invocation) -> None:
        words = self.words
        if method in words.add_edge:
            self._connect(
                self.names(arguments.argument(given, "start_key", 0)),
                self.names(arguments.argument(given, "end_key", 1)),
                given,
            )
        elif method in words.set_entry:
            self._connect([START], self.names(arguments.argument(given, "key", 0)), given)
        elif method in words.set_finish:
            self._connect(self.names(arguments.argument(given, "key", 0)), [END], given)
        elif method in words.set_entry_branches:
            self._branch([START], given, 0)
        elif method in words.add_branches:
            self._branch(self.names(arguments.argument(given, "source", 0)), given, 1)

    def _connect(self, sources: list[str | None], targets: list[str | None], given: Invocation) -> None:
        # Where a loop fills in both ends, which goes with which is lost.
        is_clear = len(sources) == 1 or len(targets) == 1
        self.is_complete &= is_clear and None not in sources and None not in targets
        self.edges += [
            Edge(source, target, given.expr)
            for source in sources
            for target in targets
            if source and target and is_clear
        ]

    def _branch(self, sources: list[str | None], given: Invocation, position: int) -> None:
        router, path_map = (
            arguments.argument(given, "path", position),
            arguments.argument(given, "path_map", position + 1),
        )
        self.is_complete &= None not in sources
        for source in filter(None, sources):
            if (step := _step_of(router)) is not None:
                self._route(source, step, path_map, given.expr)
                continue
            root = values.sole(router)
            is_known = isinstance(root, External) and patterns.matches(self.words.tool_router, root.name)
            targets = self._mapped([_TOOL_NODE, END] if is_known else [None], path_map, None).values()
            self.is_complete &= is_known
            self.edges += [
                Edge(source, target, given.expr, True, is_read=is_known) for target in dict.fromkeys(targets)
            ]

    def _route(self, source: str, step: Step, path_map: Value, expr: BoundExpr | None) -> None:
        """`expr` is the call that adds a router; None for the commands of a node."""
        edges: dict[str, Edge] = {}
        for result in step.results:
            chosen = [(expr, BoundExpr(result, step.frame))] if expr else self._commands(BoundExpr(result, step.frame))
            for at, naming in chosen:
                labels = self.labels(*naming)
                if None in labels and path_map is ABSENT and None in (self._annotated(step) or [None]):
                    self._open.append(Edge(source, "", at, True, step, choices=[result]))
                    labels = [label for label in (*labels, *self._annotated(step)) if label]
                for label, target in self._mapped(labels, path_map, step).items():
                    edge = edges.setdefault(target, Edge(source, target, at, True, step))
                    edge.labels += [label] if label not in edge.labels else []
                    edge.choices.append(result)
        self.edges += edges.values()

    def labels(self, node: ir.Node, frame: Frame) -> list[str | None]:
        """What an expression may name. A list that is built of messages names their nodes."""
        frame.context.renew()
        if None not in (found := self.names(expressions.evaluate(node, frame))):
            return found
        if isinstance(node, ir.Operation) and node.operator in syntax.COMPARISONS | {"not", "in", "not in"}:
            return ["True", "False"]
        sent = [
            name
            for scope in frame.scope.within()
            for call in scope.index.calls
            if syntax.is_within(call if scope is frame.scope else scope.function, node)
            and isinstance(made := expressions.evaluate(call, frame.inner(scope)), External)
            and patterns.matches(self.words.send, made.name)
            for name in self.names(made)
        ]
        return sent or found

    def _commands(self, result: BoundExpr) -> Iterator[tuple[BoundExpr, BoundExpr]]:
        """Each command that the result may be, and the expression in it that names the next node."""
        result.frame.context.renew()
        given = [] if isinstance(result.node, ir.Record) else options.elements(expressions.force(result))
        for root in (root for item in given for root in values.roots(item)):
            if isinstance(root, External) and root.invocation and patterns.matches(self.words.command, root.name):
                made = root.invocation
                gotos = (
                    part for part in ir.walk(*made.call.items) if isinstance(part, ir.Item) and part.name == "goto"
                )
                yield from ((made.expr, BoundExpr(goto.value, made.frame)) for goto in gotos)

    def _mapped(self, labels: list[str | None], path_map: Value, step: Step | None) -> dict[str, str]:
        """The node to which each of a router's answers leads."""
        entries = _entries(path_map)
        known = [label for label in labels if label is not None]
        if None in labels:
            possible = [*entries] or self.names(path_map) or (self._annotated(step) if step else [])
            self.is_complete &= bool(possible) and None not in possible
            known += filter(None, possible)
        found = {label: next(iter(self.names(entries[label])), None) if label in entries else label for label in known}
        self.is_complete &= None not in found.values()
        return {
            label: name for label, name in found.items() if name is not None and (name in self.nodes or name == END)
        }

    def _annotated(self, step: Step) -> list[str | None]:
        returns, outer = step.scope.function.returns, step.frame.outer or step.frame
        parts = ir.walk(returns) if returns else []
        found: list[str | None] = [p.value for p in parts if isinstance(p, ir.Literal) and isinstance(p.value, str)]
        for starred in (part.value for part in parts if isinstance(part, ir.Item) and part.spread):
            found += self.names(classes.named(syntax.dotted(starred), outer)) if syntax.dotted(starred) else [None]
        node = next((node for node in self.nodes.values() if node.step is step), None)
        declared = Use(self.use.spec, self.use.frame, node.added, ABSENT) if node else None
        return found + (self.names(options.first(declared, self.words.declared_targets)) if declared else [])


def _rows_of(added: Invocation) -> list[list[Value]]:
    """The pairs in `for name, step in pairs: graph.add_node(name, step)`, if they are all known."""
    loop = added.call.parent
    if not isinstance(loop, ir.Loop) or loop.iterable is None or len(loop.body) != 1:
        return []
    if [syntax.dotted(item.value) for item in added.call.items] != list(
        map(syntax.dotted, syntax.targets(loop.target))
    ):
        return []
    pairs = expressions.evaluate(loop.iterable, added.frame)
    rows = [options.elements(row) for row in options.elements(pairs)] if isinstance(pairs, values.Items) else []
    return rows if all(len(row) == 2 and values.text(row[0]) for row in rows) else []


def _entries(path_map: Value) -> dict[str, Value]:
    """A path map by label. Python's may have `True` and `False` as keys."""
    found = containers.entries(path_map)[0] if containers.is_record(path_map) else {}
    for root in (root for root in values.roots(path_map) if isinstance(root, values.Mapping)):
        for item in root.record.items:
            key = item.key or item
            label = (
                str(key.value) if isinstance(key, ir.Literal) else END if syntax.last_name(key) == "END" else item.name
            )
            # To the evaluator, `END` is a computed key, which may replace any before it.
            found |= {} if label is None else {label: expressions.evaluate(item.value, root.frame)}
    return found


def _step_of(action: Value) -> Step | None:
    root = values.sole(action)
    preset = len(arguments.positional(root.invocation).items) - 1 if isinstance(root, values.Partial) else 0
    return None if (function := _function_of(action)) is None else Step(function, max(preset, 0))


def _function_of(action: Value) -> Closure | None:
    root = values.sole(action)
    if isinstance(root, values.Partial):
        return _function_of(root.callee)
    if isinstance(root, values.Instance):
        root = values.sole(classes.member(root, "__call__", action))
    if isinstance(root, External) and not root.name.endswith("Node()"):
        root = root.invocation and next(handed_functions(root.invocation.call, root.invocation.frame), None)
    return root if isinstance(root, Closure) else None
