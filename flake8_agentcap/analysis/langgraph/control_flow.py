"""A graph's cycles as control flow: each node's function is inlined, and what it returns is stored in the state."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds.cycle import GUESS, CycleBuilder
from flake8_agentcap.analysis.bounds.inlining import Interest
from flake8_agentcap.analysis.langgraph.reducers import ADDS, CUSTOM, REPLACES
from flake8_agentcap.analysis.langgraph.schema import starts_undefined
from flake8_agentcap.analysis.langgraph.steps import Step
from flake8_agentcap.analysis.langgraph.structure import END, Edge, Graph
from flake8_agentcap.analysis.langgraph.structure import Node as GraphNode
from flake8_agentcap.catalog import patterns
from flake8_agentcap.semantic import roles, syntax
from flake8_agentcap.semantic.control_flow.expressions import WEAK
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.terms import (
    ANY,
    SIZE,
    Computed,
    Constant,
    Operation,
    Origin,
    Place,
    Read,
    Term,
    Truth,
    Variable,
)
from flake8_agentcap.semantic.inference import calls, expressions, values
from flake8_agentcap.semantic.inference.context import Frame

STATE = Place(Variable("", None))
_UPDATE, _NEXT = Place(Variable("#update", None)), Place(Variable("#next", None))
ROUTE, EDGE = "it names the next node", "an edge"


class Traits(NamedTuple):
    """What is known of a node besides its code."""

    asks: bool  # it may call a model, or it deletes
    pauses: bool | None  # for a person: always, perhaps (None), or never


class GraphBuilder(CycleBuilder):
    errors_are_real, tells_origins = True, False

    def __init__(
        self, graph: Graph, nodes: Sequence[GraphNode], traits: Callable[[GraphNode], Traits], interest: Interest | None
    ) -> None:
        super().__init__(graph.use.frame, interest)
        self._graph, self._nodes, self._traits = graph, nodes, traits
        self._heads = {node.name: Node(Kind.HEAD, note=node.name) for node in nodes}
        self._step: Step | None = None
        self._asks_at: set[ir.Node] = set()
        self._owner: GraphNode | Edge | None = None
        self.owners: dict[object, GraphNode | Edge] = {}  # by the place in the source of each test, wait and edge
        self.edges: dict[str, Edge] = {}  # by the note of their marks

    def emit(self, node: Node) -> Node:
        if self._owner is not None and node.kind in (Kind.TEST, Kind.WAIT, Kind.DOUBT):
            self.owners.setdefault(node.at or node.note, self._owner)
        return super().emit(node)

    def build(self) -> None:
        entered = {edge.target for edge in self._graph.edges if edge.source not in self._heads} & self._heads.keys()
        self.goto(Node(Kind.CHOICE, next=[self._heads[name] for name in sorted(entered or self._heads)]))
        for node in self._nodes:
            self.end, self._owner = self._heads[node.name], node
            self._run(node)
            leaving = [edge for edge in self._graph.edges if edge.source == node.name]
            groups = {edge.step or edge: None for edge in leaving}
            self.either(*(partial(self._leave, node, [e for e in leaving if (e.step or e) is key]) for key in groups))
            self.goto(self.exit)

    def initial(self, place: Place) -> values.Value:
        key = place.path[0] if place.root == STATE.root and len(place.path) == 1 else ""
        field = self._graph.schema.fields.get(key)
        return values.Const(ir.UNDEFINED) if field and starts_undefined(key, field) else super().initial(place)

    def _run(self, node: GraphNode) -> None:
        traits = self._traits(node)
        if traits.pauses:
            self.emit(Node(Kind.WAIT, note=node.name))
        elif traits.pauses is None or node.is_unknown:
            self.emit(Node(Kind.DOUBT, note=f"`{node.name}` {'cannot be read' if node.is_unknown else 'may pause'}"))
        working = set(_first_at_work(node.step.scope.body.statements, node.step.frame)) if node.step else set()
        self._asks_at = working if traits.asks else set()
        if traits.asks and not working:
            self.emit(Node(Kind.ASK))
        if node.step is not None:
            self.store(_NEXT, Constant(None))
            self._call(node.step, _UPDATE)
        else:
            self.store(_UPDATE.at("messages"), Computed(Origin.MODEL))
            if not node.is_prebuilt:
                self._guess(Origin.MODEL, None)

    def statement(self, node: ir.Node) -> None:
        if node in self._asks_at:
            self.emit(Node(Kind.ASK))
        super().statement(node)

    def _call(self, step: Step, result: Place) -> None:
        self._step = step
        self.enter(step.frame, None, result, {step.state: STATE} if step.state else None)

    def _leave(self, source: GraphNode, edges: list[Edge]) -> None:
        """By one of the edges that one router, one command or one fixed edge offers."""
        step = edges[0].step
        self._owner = next((edge for edge in edges if edge.target in self._heads), edges[0])
        if step is None:
            if not edges[0].is_read:
                self.emit(Node(Kind.DOUBT, note=f"the router after `{source.name}` cannot be read"))
            self._take(edges[0])
            return
        if step is not source.step:
            if self._traits(GraphNode("", values.NOTHING, source.added, step)).asks:
                self.emit(Node(Kind.ASK))
            self._call(step, _NEXT)
        for edge in edges:
            for label in edge.labels:
                wanted = Constant({"True": True, "False": False}.get(label, label))
                taken, other = Node(), Node()
                self.goto(
                    Node(Kind.TEST, edge.expr, Operation("==", (Read(_NEXT), wanted)), note=ROUTE, next=[taken, other])
                )
                self.end = taken
                self._take(edge)
                self.end = other
        self.goto(self.exit)

    def _take(self, edge: Edge) -> None:
        if edge.target in self._heads:
            self.edges[note := f"{EDGE} {self._graph.edges.index(edge)}"] = edge
            self.emit(Node(Kind.MARK, note=note))
        self.goto(self._heads.get(edge.target, self.exit))

    def origin(self, role: str | None, usual: Origin) -> Origin:
        """All that a node puts in the state is the graph's own work."""
        return Origin.MODEL if usual in (Origin.METHOD, Origin.FUNCTION, Origin.OWN) else usual

    def act(self, call: ir.Call, role: str, given: tuple[Term, ...]) -> None:
        """A node that only seems to fetch something is no pause."""
        super().act(call, "outside" if role == "may_wait" else role, given)

    def variable(self, name: str) -> Place:
        """A record that the node fills and then returns is its update. A list's copy that it returns is the list."""
        scope = self.frame.scope
        if self.active.result == _UPDATE and name in scope.body.locals and name not in self.active.aliases:
            given = [event.value for event in scope.index.events.get(name, ()) if event.rebinds]
            if name in _returned_names(scope.index.returns) and given and not any(map(self._is_command, given)):
                return _UPDATE
            copied = syntax.resized(given[0]) if len(given) == 1 and given[0] is not None else None
            field = (
                self.object_at(copied[0])
                if copied and not copied[1] and not syntax.mentions(copied[0], {name})
                else None
            )
            is_replaced = field and field.root == STATE.root and self._graph.schema.reducer(field.name) == REPLACES
            if field and is_replaced and all(_hands_over(one, field.name, name) for one in scope.index.returns):
                return field
        return super().variable(name)

    def read(self, node: ir.Node, place: Place) -> Term:
        if place.root == _UPDATE.root:
            return Read(STATE.at(*place.path), self.bound(node))
        if isinstance(node, ir.Name | ir.Member) and place.root != STATE.root and syntax.last_name(node) == "END":
            return (
                Constant(END)
                if self._graph.names(expressions.evaluate(node, self.frame)) == [END]
                else super().read(node, place)
            )
        return super().read(node, place)

    def _is_command(self, node: ir.Node | None) -> bool:
        targets = calls.targets(node, self.frame) if isinstance(node, ir.Call) else ()
        names = (f"{target.name}()" for target, _ in targets if isinstance(target, values.External))
        return any(patterns.matches(self._graph.words.command, name) for name in names)

    def call(self, call: ir.Call, into: Place | None) -> Term | None:
        if self._is_command(call):
            for item in (part for given in call.items for part in _entries(given)):
                if item.name in ("update", "goto"):
                    self.assign(_UPDATE if item.name == "update" else _NEXT, item.value)
            return Constant(None)
        callees = self.entered(call) if into in (_UPDATE, _NEXT) else []
        if callees:
            self.either(*(partial(self.enter, callee, call, into) for callee in callees))
            return None
        return super().call(call, into)

    def assign(self, place: Place, node: ir.Node, at: ir.Node | None = None) -> None:
        if place == _UPDATE and isinstance(node, ir.Record):
            whole = (at for at, item in enumerate(node.items) if item.spread and self.place_of(item.value) == STATE)
            for item in node.items[max(whole, default=0) :]:  # the state's own fields replace those before it
                self.assign(_UPDATE.at(item.name) if item.name else _UPDATE, item.value, item)
        elif place == _UPDATE and isinstance(node, ir.Call) and (entries := _update_made_by(node, self)) is not None:
            for item in entries:
                self.assign(_UPDATE.at(item.name) if item.name not in (None, "update") else _UPDATE, item.value)
        elif place == _NEXT and (labels := self._labels(node)) is not None:
            for key in self._sent_anew(node):
                super().store(STATE.at(key), Computed(Origin.MODEL), node, GUESS)
            self.either(*(partial(self.store, _NEXT, Constant(label), node) for label in labels or [END]))
        elif place.root == _UPDATE.root and len(place.path) == 1 and self._overwrites(node):
            super().store(
                STATE.at(*place.path, SIZE),
                Operation("-", (Read(STATE.at(*place.path, SIZE)), Constant(1))),
                node,
                WEAK,
            )
        else:
            super().assign(place, node, at)

    def _labels(self, node: ir.Node) -> list[str] | None:
        """The nodes that a list or a message names, all of which run."""
        if not isinstance(node, ir.ListOf | ir.Loop | ir.Call) or (
            isinstance(node, ir.Call) and calls.entered(node, self.frame)
        ):
            return None
        found = self._graph.labels(node, self.frame)
        return None if None in found else [label for label in found if label is not None]

    def _sent_anew(self, node: ir.Node) -> Iterator[str]:
        """The fields that a node reads from a message which gives it a constant, in the place of the graph's own."""
        for call in (part for part in ir.walk(node) if isinstance(part, ir.Call) and len(part.items) == 2):
            made, record = expressions.evaluate(call, self.frame), call.items[1].value
            is_sent = isinstance(made, values.External) and patterns.matches(self._graph.words.send, made.name)
            if is_sent and isinstance(record, ir.Record):
                steps = (one.step for one in self._nodes if one.step and one.name in self._graph.names(made))
                read = {syntax.word(part) for step in steps for part in step.scope.nodes}
                fixed = (item.name for item in record.items if isinstance(item.value, ir.Literal))
                yield from (key for key in fixed if key and key in read)

    def _overwrites(self, node: ir.Node) -> bool:
        """Whether it is one of the framework's ways past an appending reducer."""
        scope = self.frame.scope
        given = [event.value for part in ir.walk(node) for event in scope.index.events.get(syntax.dotted(part), ())]
        inner = [part for one in ir.walk(node) if isinstance(one, ir.Function) for part in scope.index.inner[one].nodes]
        for call in (part for part in (*ir.walk(node, *filter(None, given)), *inner) if isinstance(part, ir.Call)):
            found = values.roots(expressions.evaluate(call.callee, self.frame)) if call not in inner else []
            names = [patterns.last_name(one.name) for one in found if isinstance(one, values.External)]
            if not set(self._graph.words.overwrite).isdisjoint(names or [syntax.last_name(call.callee)]):
                return True
        return False

    def store(self, place: Place, term: Term, at: ir.Node | None = None, note: str = "") -> None:
        if isinstance(at, ir.Handler):
            super().store(place, Computed(Origin.MODEL, truth=Truth.TRUE), at)
        elif place.root == _UPDATE.root:
            self._update(place.path, term, at, note)
        elif place.root != STATE.root or len(place.path) > 1 or note == GUESS or self._hands_back(place.path):
            super().store(place, term, at, note)

    def _hands_back(self, path: tuple[str, ...]) -> bool:
        """A field that is set in place lasts only if the node returns it."""
        if self._step is None or not path or not any(one.result == _UPDATE for one in self.active.chain()):
            return False
        scope = self._step.scope
        in_place = ir.walk(*(call for call in scope.calls_by_name.get("update", ()) if self._is_on_the_state(call)))
        named = (node.name for node in scope.nodes if isinstance(node, ir.Item) and node not in in_place)
        updating = (one for one in self.active.chain() if one.result == _UPDATE)  # the node, or what it leaves that to
        returned = (
            one.aliases.get(name) for one in updating for name in _returned_names(one.frame.scope.index.returns)
        )
        return STATE in returned or path[0] in named

    def _is_on_the_state(self, call: ir.Call) -> bool:
        return self._step is not None and syntax.dotted(call.callee) == f"{self._step.state}.update"

    def _update(self, path: tuple[str, ...], term: Term, at: ir.Node | None, note: str) -> None:
        schema = self._graph.schema
        if not path:
            is_known = isinstance(term, Constant) or (isinstance(term, Read) and term.place == STATE)
            if not is_known and not _is_a_copy(term):
                self._guess(Origin.MODEL, at, term if isinstance(term, Read) else None)
            return
        field, reducer = STATE.at(path[0]), schema.reducer(path[0])
        if not schema.keeps(path[0]) or (isinstance(term, Read) and term.place == STATE.at(*path) and reducer != ADDS):
            return
        if reducer == CUSTOM:
            if isinstance(term, Operation) and len(path) == 1:  # it may well keep a count
                super().store(field, term, at, note)
            super().store(field, Computed(Origin.MODEL), at, GUESS)
            super().store(field.at(SIZE), Operation("+", (Read(field.at(SIZE)), Constant(1))), at, WEAK)
        elif reducer != ADDS:
            super().store(STATE.at(*path), term, at, note)
        elif not schema.is_list(path[0]) and len(path) == 1 and not isinstance(getattr(term, "truth", None), Truth):
            super().store(field, Operation("+", (Read(field), term)), at, note)
        elif path[1:] != (ANY,) and getattr(term, "truth", None) is not Truth.EMPTY:
            super().store(field.at(ANY), Computed(Origin.MODEL), at)
            is_old = isinstance(term, Read) and term.place == field  # messages with the same id are not added
            super().store(
                field.at(SIZE), Operation("+", (Read(field.at(SIZE)), Constant(1))), at, WEAK if is_old else ""
            )

    def _guess(self, origin: Origin, at: ir.Node | None, record: Read | None = None) -> None:
        """An update whose fields the source does not show."""
        for key in sorted(
            {
                place.path[0]
                for place in (self.interest.tested if self.interest else ())
                if place.root == STATE.root and place.path
            }
        ):
            if self._graph.schema.reducer(key) == ADDS:
                self._update((key,), Computed(origin), at, "")
            elif key not in self._graph.words.step_budgets:
                super().store(STATE.at(key), Computed(origin), at, GUESS)
                super().store(STATE.at(key), Operation("+", (Read(STATE.at(key)), Constant(1))), at, WEAK)


def _first_at_work(statements: Sequence[ir.Node], frame: Frame) -> Iterator[ir.Node]:
    """The first on each way that does more than compute. A node that returns before them asks no model."""

    def works(node: ir.Node) -> bool:
        parts = ir.walk(node)
        return any(isinstance(one, ir.Call) and roles.role_of(one, frame) != "pure" for one in parts) or any(
            isinstance(one, ir.Function) for one in parts
        )

    for statement in filter(works, statements):
        returns = any(isinstance(part, ir.Return) for part in ir.walk(statement))
        if not isinstance(statement, ir.If) or works(statement.test) or not returns:
            yield statement
            return
        yield from _first_at_work(statement.body, frame)
        yield from _first_at_work(statement.otherwise, frame)


def _entries(item: ir.Item) -> list[ir.Item]:
    """A keyword argument, or the entries of the one record that JavaScript passes."""
    return item.value.items if item.name is None and isinstance(item.value, ir.Record) else [item]


def _update_made_by(call: ir.Call, builder: GraphBuilder) -> list[ir.Item] | None:
    """For `dict(…)`, the state's own class, or a copy of the state with changes."""
    name = syntax.last_name(call.callee)
    is_class = any(isinstance(target, values.ClassValue) for target, _ in calls.targets(call, builder.frame))
    return call.items if is_class or name in ("dict", "model_copy", "copy", "replace", "deepcopy", "assign") else None


def _is_a_copy(term: Term) -> bool:
    return (
        isinstance(term, Computed)
        and term.origin is Origin.PURE
        and all(getattr(one, "place", None) == STATE for one in term.operands)
    )


def _hands_over(result: ir.Return, key: str, name: str) -> bool:
    items = (node for node in ir.walk(result) if isinstance(node, ir.Item))
    return any(item.name == key and syntax.dotted(item.value) == name for item in items)


def _returned_names(returns: list[ir.Return]) -> set[str]:
    """The variables that are returned whole: alone, spread into a record, or as a command's update."""
    found: set[str] = set()
    pending = [one.value for one in returns if one.value is not None]
    for node in pending:
        if isinstance(node, ir.Name):
            found.add(node.id)
        elif isinstance(node, ir.Operation) and node.operator in ("if", "|"):
            pending += node.operands[node.operator == "if" :]
        elif isinstance(node, ir.Record | ir.Call):
            entries = (
                entry for item in node.items for entry in (_entries(item) if isinstance(node, ir.Call) else [item])
            )
            pending += [entry.value for entry in entries if entry.spread or entry.name == "update"]
    return found
