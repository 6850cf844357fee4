"""A graph's nodes and edges, rebuilt from the calls on its builder and from what its functions return."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, uses
from flake8_agentcap.analysis.langgraph.schema import Schema, schema_of
from flake8_agentcap.analysis.langgraph.steps import Outcome, Step
from flake8_agentcap.analysis.paths import START as NO_FACTS
from flake8_agentcap.analysis.paths import Facts
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog import model, patterns
from flake8_agentcap.semantic.call_graph import handed_functions
from flake8_agentcap.semantic.inference import arguments, classes, containers, expressions, members, values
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
    ways: list[Facts] = field(default_factory=list)  # the paths through that; none where it cannot be read
    keys: set[str] = field(default_factory=set)  # the fields whose value names the target


class Graph:
    def __init__(self, use: Use[model.Entry]) -> None:
        self.use = use
        self.words = use.spec.framework.graph or model.Graph()
        self.schema: Schema = schema_of(use)
        self.nodes: dict[str, Node] = {}
        self.edges: list[Edge] = []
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
            if node.step is not None and node.step.has_jumps:
                self._route(node.name, node.step, ABSENT, None)
        self.is_complete &= bool(self.nodes)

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
            self.nodes[name] = Node(name, action, added, None if function is None else Step(function, is_router=False))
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
        function = _function_of(router)
        self.is_complete &= None not in sources
        for source in filter(None, sources):
            if function is not None:
                self._route(source, Step(function, is_router=True), path_map, given.expr)
                continue
            root = values.sole(router)
            is_known = isinstance(root, External) and patterns.matches(self.words.tool_router, root.name)
            targets = self._mapped([_TOOL_NODE, END] if is_known else [None], path_map, None)
            self.is_complete &= is_known
            self.edges += [Edge(source, t, given.expr, True, None, [NO_FACTS] if is_known else []) for t in targets]

    def _route(self, source: str, step: Step, path_map: Value, expr: BoundExpr | None) -> None:
        edges: dict[str, Edge] = {}
        for outcome in step.outcomes or [Outcome(NO_FACTS, step.scope.function)]:
            for chosen in self._chosen(step, outcome) if outcome.result is not None and not outcome.raises else ():
                labels = self.names(expressions.force(chosen[1]))
                for target in self._mapped(labels, path_map, step):
                    edge = edges.setdefault(target, Edge(source, target, expr or chosen[0], True, step))
                    edge.ways += [outcome.facts] if step.outcomes else []
                    edge.keys |= (
                        step.keys(chosen[1].node) if None in labels and chosen[1].frame is step.frame else set()
                    )
        self.edges += edges.values()

    def _chosen(self, step: Step, outcome: Outcome) -> Iterator[tuple[BoundExpr, BoundExpr]]:
        """Where the outcome chooses its next node, and the expression that names it."""
        result = BoundExpr(outcome.resolved(outcome.result or step.scope.function), step.frame)
        if step.is_router:
            yield result, result
            return
        for root in (root for item in options.elements(expressions.force(result)) for root in values.roots(item)):
            if isinstance(root, External) and root.invocation and patterns.matches(self.words.command, root.name):
                made = root.invocation
                gotos = (
                    part for part in ir.walk(*made.call.items) if isinstance(part, ir.Item) and part.name == "goto"
                )
                yield from ((made.expr, BoundExpr(outcome.resolved(goto.value), made.frame)) for goto in gotos)

    def _mapped(self, labels: list[str | None], path_map: Value, step: Step | None) -> list[str]:
        """The nodes to which a router's answers lead."""
        entries = _entries(path_map)
        declared = [name for entry in entries.values() for name in self.names(entry)] or self.names(path_map)
        found: list[str | None] = []
        for label in labels:
            if label is None:
                possible = declared or (self._annotated(step) if step else [])
                self.is_complete &= bool(possible) and None not in possible
                found += possible
            else:
                found += self.names(entries[label]) if label in entries else [label]
        return [name for name in dict.fromkeys(found) if name is not None and (name in self.nodes or name == END)]

    def _annotated(self, step: Step) -> list[str | None]:
        returns = step.scope.function.returns
        literals = [part.value for part in ir.walk(returns) if isinstance(part, ir.Literal)] if returns else []
        node = next((node for node in self.nodes.values() if node.step is step), None)
        declared = Use(self.use.spec, self.use.frame, node.added, ABSENT) if node else None
        listed = self.names(options.first(declared, self.words.declared_targets)) if declared else []
        return [*(name for name in literals if isinstance(name, str)), *listed]


def _entries(path_map: Value) -> dict[str, Value]:
    """A path map by label. Python's may have `True` and `False` as keys."""
    found = containers.entries(path_map)[0] if containers.is_record(path_map) else {}
    for root in (root for root in values.roots(path_map) if isinstance(root, values.Mapping)):
        for item in (item for item in root.record.items if isinstance(item.key, ir.Literal)):
            found[str(getattr(item.key, "value", ""))] = expressions.evaluate(item.value, root.frame)
    return found


def _function_of(action: Value) -> Closure | None:
    root = values.sole(action)
    if isinstance(root, values.Partial):
        return _function_of(root.callee)
    if isinstance(root, values.Instance):
        root = values.sole(classes.member(root, "__call__", action))
    if isinstance(root, External) and not root.name.endswith("Node()"):
        root = root.invocation and next(handed_functions(root.invocation.call, root.invocation.frame), None)
    return root if isinstance(root, Closure) else None
