"""An index of one function's body: its calls, loops and inner functions, and all that happens to each variable."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from flake8_agentcap import ir
from flake8_agentcap.frontend import HANDED_AT
from flake8_agentcap.semantic import syntax
from flake8_agentcap.verdict import Place
from flake8_agentcap.words import holds, words_in

_FEW = 6  # words: to look for each costs less than to split a text
_MANY = 25  # functions in a scope, and searches of them


@dataclass(eq=False)
class Event:
    """One thing done to a variable, or along `path` to something inside it."""

    kind: str  # "assign", "delete", "call" (a method, for its effect) or "pass" (as an argument, for an effect)
    node: ir.Node
    path: tuple[ir.Member, ...]
    value: ir.Node | None = None
    operator: str = ""
    annotation: ir.Node | None = None

    @cached_property
    def rebinds(self) -> bool:
        return self.kind == "assign" and not self.path and not self.operator

    @cached_property
    def guards(self) -> tuple[syntax.Guard, ...]:
        return syntax.guards(self.node)


@dataclass
class Index:
    calls: list[ir.Call] = field(default_factory=list)
    handed_calls: list[ir.Call] = field(default_factory=list)  # `f(x)` for each `to_thread(f, x)`
    loops: list[ir.Loop] = field(default_factory=list)
    returns: list[ir.Return] = field(default_factory=list)
    early_exits: list[ir.If] = field(default_factory=list)
    classes: list[ir.Class] = field(default_factory=list)
    inner: dict[ir.Function, Scope] = field(default_factory=dict)
    # By variable. A field of the receiver is a variable of its own, named like `self.options`.
    events: dict[str, list[Event]] = field(default_factory=dict)
    yields: list[ir.Operation] = field(default_factory=list)
    unpacked: dict[ir.Node, ir.Node] = field(default_factory=dict)  # what each part of a pattern reads, and its target


class Scope:
    """A function, or a module's top level, in its place. Its body is not lowered until it is asked about."""

    def __init__(self, function: ir.Function, module: ir.Module, outer: Scope | None = None) -> None:
        self.function, self.module, self.outer = function, module, outer
        self._writers: dict[str, list[Scope]] = {}
        self._members: dict[ir.Class, dict[str, list[ir.Assign]]] = {}
        self._changers: dict[tuple[ir.Class, str, bool], list[Scope]] = {}
        self._searches = 0

    @cached_property
    def body(self) -> ir.Body:
        return self.function.lower()

    @cached_property
    def index(self) -> Index:
        return _Indexer(self).run()

    @property
    def path(self) -> str:
        return self.module.source.path

    @property
    def top(self) -> Scope:
        return self if self.outer is None else self.outer.top

    @property
    def owner(self) -> ir.Class | None:
        """The class of which this is a method."""
        member = self.function.parent
        return member.parent if member is not None and isinstance(member.parent, ir.Class) else None

    @property
    def qualified_name(self) -> str:
        if self.outer is None:
            return ""
        names = (self.outer.qualified_name, self.owner.name if self.owner else "", self.function.name)
        return ".".join(filter(None, names))

    def place(self, node: ir.Node) -> Place:
        cell, line = self.module.source.locate(node.line)
        name = syntax.last_name(node.callee if isinstance(node, ir.Call) else node) or getattr(node, "name", "")
        return Place(self.path, line, node.column + 1, cell, max(len(name or ""), 1))

    @cached_property
    def lines(self) -> list[str]:
        """Those of the whole file."""
        return self.module.source.text.split("\n") if self.outer is None else self.outer.lines

    def declaring(self, name: str) -> Scope | None:
        scope: Scope | None = self
        while scope is not None and name not in scope.body.locals:
            if scope.outer is None:
                return scope if name in scope.index.events else None
            scope = scope.outer
        return scope

    def tests_before(self, node: ir.Node) -> list[ir.Node]:
        """Those of the branches around the node, and of the early exits before it."""
        around = (syntax.condition_of(construct) for construct, _ in syntax.guards(node))
        return [*filter(None, around), *(branch.test for branch in self.index.early_exits if branch.order < node.order)]

    def is_receiver(self, node: ir.Node) -> bool:
        if not isinstance(node, ir.Name):
            return False
        scope: Scope | None = self
        while scope is not None and scope.function.receiver != node.id:
            if node.id in scope.body.locals:
                return False
            scope = scope.outer
        return scope is not None

    def variable(self, node: ir.Node) -> tuple[str, tuple[ir.Member, ...]] | None:
        """The variable at the root of a chain of members, and the chain."""
        path: list[ir.Member] = []
        while isinstance(node, ir.Member):
            path.append(node)
            node = node.owner
        if not isinstance(node, ir.Name):
            return None
        path.reverse()
        if path and path[0].name is not None and self.is_receiver(node):
            return f"{node.id}.{path[0].name}", tuple(path[1:])
        return node.id, tuple(path)

    @cached_property
    def words(self) -> frozenset[str]:
        """Those of its text, inner functions included. The set is large, so few functions should keep one."""
        return words_in(self.function.text)

    def within(self, words: Iterable[str] | None = None) -> Iterator[Scope]:
        """This scope and those inside it; with `words`, only those whose text holds one."""
        wanted = None if words is None else frozenset(map(_longest_word, words))
        if wanted is not None and len(wanted) > 1 and "" not in wanted and self.outer is None:
            wanted &= self.words
        return self._within(wanted)

    def _within(self, words: frozenset[str] | None) -> Iterator[Scope]:
        yield self
        inner: Collection[Scope] = self.index.inner.values()
        if words is not None and "" not in words:
            self._searches += 1
            if len(words) > _FEW:
                inner = [scope for scope in inner if not words.isdisjoint(words_in(scope.function.text))]
            elif len(words) == 1 and min(len(inner), self._searches) > _MANY:
                inner = self._inner_by_word.get(min(words), ())
            else:
                inner = [scope for scope in inner if any(holds(scope.function.text, word) for word in words)]
        for scope in inner:
            yield from scope._within(words)

    def calls_to(self, name: str) -> Iterator[tuple[ir.Call, Scope]]:
        """The calls, here and in inner functions, whose callee ends in the name."""
        return ((call, scope) for scope in self.within([name]) for call in scope.calls_by_name.get(name, ()))

    @cached_property
    def mentions(self) -> dict[str, list[ir.Node]]:
        """The variables, members and imports of this function alone, by their last name."""
        found: dict[str, list[ir.Node]] = {}
        for node in (*self.nodes, *self.index.unpacked):
            if isinstance(node, ir.Name | ir.Member | ir.Import):
                found.setdefault(syntax.last_name(node), []).append(node)
        return found

    @cached_property
    def nodes(self) -> Sequence[ir.Node]:
        """Those of this function alone."""
        return ir.walk(*self.body.statements)

    @cached_property
    def is_damaged(self) -> bool:
        """Whether some of its own code does not parse."""
        return bool(self.module.damaged) and any(isinstance(node, ir.Opaque) and node.damaged for node in self.nodes)

    @cached_property
    def places(self) -> dict[str, list[ir.Node]]:
        """Where each name, or chain of members, stands in this function alone."""
        found: dict[str, list[ir.Node]] = {}
        for node in self.nodes:
            if name := syntax.dotted(node):
                found.setdefault(name, []).append(node)
        return found

    @cached_property
    def calls_by_name(self) -> dict[str, list[ir.Call]]:
        found: dict[str, list[ir.Call]] = {}
        for call in self.index.calls:
            found.setdefault(syntax.last_name(call.callee), []).append(call)
        return found

    @cached_property
    def _inner_by_word(self) -> dict[str, list[Scope]]:
        found: dict[str, list[Scope]] = {}
        for scope in self.index.inner.values():
            for word in words_in(scope.function.text):
                found.setdefault(word, []).append(scope)
        return found

    @cached_property
    def other_names(self) -> dict[str, ir.Node]:
        """The variables that are given a variable or a field once, and what that is."""
        found, parameters = {}, {parameter.name for parameter in self.function.parameters}
        for name, events in self.index.events.items():
            given = [event.value for event in events if event.kind == "assign" and not event.path]
            source = syntax.without_default(given[0]) if len(given) == 1 and given[0] is not None else None
            if source is None or name in parameters or not (syntax.dotted(source) or syntax.looked_up(source)):
                continue
            if not syntax.mentions(source, {name}) and not self.writers(name):
                found[name] = source
        return found

    def writers(self, variable: str) -> list[Scope]:
        """The inner functions that may change one of this scope's variables."""
        if variable not in self._writers:
            root, name = variable.partition(".")[0], variable.rpartition(".")[2]
            self._writers[variable] = [
                scope
                for scope in self.within([name.partition("#")[0] or name])
                if scope is not self and variable in scope.index.events and scope.declaring(root) is self
            ]
        return self._writers[variable]

    def members_of(self, kind: ir.Class) -> dict[str, list[ir.Assign]]:
        """By name, for a class that this scope defines."""
        if kind not in self._members:
            found = self._members[kind] = {}
            for member in kind.members:
                found.setdefault(syntax.dotted(member.target), []).append(member)
        return self._members[kind]

    def changers(self, kind: ir.Class, field: str, *, is_static: bool) -> list[Scope]:
        """The class's methods, or only its class methods, that do something to a field of their receiver."""
        if (key := (kind, field, is_static)) not in self._changers:
            functions = (member.value for member in kind.members if isinstance(member.value, ir.Function))
            methods = (one for one in functions if one.receiver and (one.kind == "classmethod" or not is_static))
            self._changers[key] = [scope for one in methods if (scope := self.index.inner[one]).may_change(field)]
        return self._changers[key]

    def may_change(self, field: str) -> bool:
        """Whether this method does something to a field of its receiver."""
        if (word := _longest_word(field)) and not holds(self.function.text, word):
            return False
        variable = f"{self.function.receiver}.{field}"
        return variable in self.index.events or bool(self.writers(variable))


@lru_cache(maxsize=10_000)
def _longest_word(name: str) -> str:
    return max(sorted(words_in(name)), key=len, default="")


class _Indexer:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.index, self.count = scope, Index(), 0

    def run(self) -> Index:
        for statement in self.scope.body.statements:
            self._link(statement)
        # JavaScript works a default out at each call, though its function may be hoisted above what it reads.
        for function in self.index.inner if self.scope.module.language != "python" else ():
            for node in ir.walk(*function.children()[len(function.decorators) :]):
                node.order += self.count
        for call in self.index.calls:
            # As in `parts.forEach((part) => list.push(part))`.
            if syntax.is_discarded(call) or (isinstance(call.parent, ir.Return) and syntax.grows(call)):
                self._effect(call)
        self._share_through_aliases()
        for events in self.index.events.values():
            events.sort(key=lambda event: event.node.order)
        return self.index

    def _link(self, node: ir.Node) -> None:
        if isinstance(node, ir.Loop) and node.target is not None and node.iterable is not None:
            self._assign(node.target, node.target, _derived("each", node.iterable, node.target))
        for child in node.children():
            child.parent = node
            self._link(child)
        self.count += 1
        node.order = self.count
        if type(node) not in _PLAIN:
            self._note(node)

    def _note(self, node: ir.Node) -> None:
        index = self.index
        if isinstance(node, ir.Call):
            index.calls.append(node)
            index.handed_calls += _handed_on(node)
        elif isinstance(node, ir.Assign):
            if not isinstance(node.parent, ir.Class) and not _is_pattern_default(node):
                self._assign(node, node.target, node.value)
        elif isinstance(node, ir.Operation):
            if node.operator in syntax.YIELDS:
                index.yields.append(node)
            elif node.operator == "del":
                self._add("delete", node, node.operands[0])
        elif isinstance(node, ir.Return):
            index.returns.append(node)
        elif isinstance(node, ir.If):
            if syntax.always_leaves(node.body) or syntax.always_leaves(node.otherwise):
                index.early_exits.append(node)
        elif isinstance(node, ir.Loop):
            index.loops.append(node)
        elif isinstance(node, ir.Class):
            index.classes.append(node)
        elif isinstance(node, ir.Function):
            index.inner[node] = Scope(node, self.scope.module, self.scope)
            for decorator in node.decorators:
                self._decorate(node, decorator)

    def _add(self, kind: str, node: ir.Node, subject: ir.Node, value: ir.Node | None = None) -> Event | None:
        if (found := self.scope.variable(subject)) is None:
            return None
        event = Event(kind, node, found[1], value)
        self.index.events.setdefault(found[0], []).append(event)
        return event

    def _assign(self, node: ir.Node, target: ir.Node, value: ir.Node | None) -> None:
        if value is None:
            return
        if isinstance(target, ir.Assign) and target.value is not None:
            self._assign(node, target.target, _derived("default", value, node, target.value))
        elif isinstance(target, ir.Record | ir.ListOf):
            for position, item in enumerate(target.items):
                part = _part(value, target, position, node)
                self.index.unpacked[part] = item.value
                self._assign(node, item.value, part)
        elif (event := self._add("assign", node, target, value)) and isinstance(node, ir.Assign):
            event.operator, event.annotation = node.operator, node.annotation

    def _effect(self, call: ir.Call) -> None:
        link: ir.Node = call
        while isinstance(link, ir.Call) and isinstance(link.callee, ir.Member):
            receiver = link.callee.owner
            if not isinstance(receiver, ir.Call):
                self._chain(call, receiver)
            link = receiver
        for item in call.items:
            if not item.spread:
                self._add("pass", call, item.value, item)

    def _chain(self, call: ir.Call, receiver: ir.Node) -> None:
        """Each call of `builder.a().b()` counts as made on `builder`."""
        link: ir.Node = call
        while isinstance(link, ir.Call) and isinstance(link.callee, ir.Member):
            self._add("call", link, receiver)
            link = link.callee.owner

    def _decorate(self, function: ir.Function, decorator: ir.Node) -> None:
        """`@agent.tool` above `f` is `agent.tool(f)`."""
        callee, options = (decorator.callee, decorator.items) if isinstance(decorator, ir.Call) else (decorator, [])
        if isinstance(callee, ir.Member):
            call = ir.Call(function.line, function.column, callee, [ir.Item(0, 0, function), *options])
            call.parent, call.order = function, function.order
            self._add("call", call, callee.owner)

    def _share_through_aliases(self) -> None:
        """After `b = a.options`, a store into `b` is also one into `a.options`."""
        for events in [list(events) for events in self.index.events.values() if len(events) > 1]:
            binding = events[0]
            if binding.rebinds and binding.value is not None and (found := self.scope.variable(binding.value)):
                stores = [event for event in events[1:] if event.kind == "assign"]
                if stores and all(store.path for store in stores):
                    shared = [replace(store, path=found[1] + store.path) for store in stores]
                    self.index.events.setdefault(found[0], []).extend(shared)


_PLAIN = frozenset({ir.Name, ir.Literal, ir.Member, ir.Item, ir.Record, ir.ListOf, ir.Template, ir.Import, ir.Opaque})


def _handed_on(call: ir.Call) -> list[ir.Call]:
    position = HANDED_AT.get(syntax.last_name(call.callee))
    if position is None or position >= len(call.items):
        return []
    function, *given = call.items[position:]
    if (
        isinstance(function.value, ir.Call)
        and syntax.last_name(function.value.callee) == "partial"
        and function.value.items
    ):
        function, *given = *function.value.items, *given
    if function.name or function.spread or not isinstance(function.value, ir.Name | ir.Member):
        return []
    made = ir.Call(function.value.line, function.value.column, function.value, given)
    made.parent, made.order = function, call.order
    return [made]


def _is_pattern_default(assign: ir.Assign) -> bool:
    node: ir.Node = assign
    while isinstance(node.parent, ir.Item | ir.Record | ir.ListOf):
        node = node.parent
    return node is not assign and isinstance(node.parent, ir.Assign | ir.Loop) and node.parent.target is node


def _derived(operator: str, source: ir.Node, at: ir.Node, *more: ir.Node) -> ir.Node:
    """An operation that the source implies without writing it."""
    return ir.Operation(at.line, at.column, operator, [source, *more])


def _part(whole: ir.Node, pattern: ir.Record | ir.ListOf, position: int, at: ir.Node) -> ir.Node:
    """What one item of a destructuring pattern receives."""
    item = pattern.items[position]
    if isinstance(pattern, ir.Record):
        if item.spread:
            taken = [ir.Literal(at.line, at.column, other.name) for other in pattern.items if other.name]
            return _derived("without", whole, at, *taken)
        return ir.Member(item.line, item.column, whole, item.name, item.key)
    if item.spread:
        return _derived("from", whole, at, ir.Literal(at.line, at.column, position))
    after_rest = any(other.spread for other in pattern.items[:position])
    offset = position - len(pattern.items) if after_rest else position
    return ir.Member(item.line, item.column, whole, None, ir.Literal(at.line, at.column, offset))
