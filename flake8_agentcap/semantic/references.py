"""Follows a value forwards, through variables, fields, containers, arguments and results, to where it is called.

It ignores the order of statements, and looks only at the code that holds the name of a place where the value is kept.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.frontend import HANDED_AT, Usage
from flake8_agentcap.project.project import module_word
from flake8_agentcap.semantic import events, plugins, syntax
from flake8_agentcap.semantic.dispatch import Resolution, reads_of
from flake8_agentcap.semantic.inference import arguments, calls, classes, expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import ClassValue, Closure, External, Instance
from flake8_agentcap.semantic.program import Mention, Program, project_wide, rough_project_wide
from flake8_agentcap.semantic.scopes import Scope

ELEMENT, WRAPPED = "<element>", "<wrapped>"  # in a path: any element or entry; and the inside of a library's object
_MAX_PATH, _MAX_HANDINGS = 4, 3
_MAX_STEPS = 400
_ADDS = frozenset({"append", "push", "add", "unshift", "insert", "set", "setdefault"})
_MERGES = frozenset({"extend", "update"})
_TAKES = frozenset({"get", "find", "findLast", "pop", "shift", "at", "next"})
_SEEKS = frozenset({"indexOf", "index", "includes", "has", "remove", "discard", "delete"})
_KEEPS = frozenset(
    {"values", "items", "entries", "filter", "concat", "slice", "copy", "flat", "sort", "list", "tuple", "dict"}
    | {"sorted", "from", "fromEntries", "Map", "Set", "freeze", "assign", "enumerate", "resolve", "cast"}
)
_VISITS = frozenset({"map", "forEach", "flatMap", "find", "filter"})


class CallSite(NamedTuple):
    call: ir.Call
    scope: Scope
    resolution: Resolution
    # "call"; "callback" where the call is only handed the function; "option" where that is inside something else;
    # "parameter" where a helper calls what one of its callers handed it.
    kind: str = "call"
    is_looked_up: bool = False  # taken from a container, by a key that is not written there
    holder: Mention | None = None  # the record that has the function as an entry
    taker: tuple[ir.Call, Scope] | None = None  # for an option: the library's call that takes it, here or in a helper


class _Flow(NamedTuple):
    path: tuple[str, ...] = ()  # the keys that lead from the expression to the value
    resolution: Resolution = Resolution.VALUE
    # While the value is only a parameter: the calls that hand it down.
    passed_at: tuple[tuple[ir.Call, Scope], ...] = ()
    is_looked_up: bool = False
    holder: Mention | None = None

    def within(self, key: str) -> _Flow:
        return self._replace(path=(key, *self.path), resolution=max(self.resolution, Resolution.STORE))

    def inside(self) -> _Flow:
        return self._replace(path=self.path[1:])

    def element(self) -> _Flow:
        return self._replace(path=self.path[1:], is_looked_up=True)

    def by(self, resolution: Resolution) -> _Flow:
        return self._replace(resolution=max(self.resolution, resolution))


class References:
    """`callers` gives the calls of a function, for a value that it returns."""

    def __init__(
        self, program: Program, callers: Callable[[Scope], Iterable[CallSite]], *, is_inner: bool = False
    ) -> None:
        self._program, self._callers, self._is_inner = program, callers, is_inner
        self._pending: deque[tuple[ir.Node, Scope, _Flow]] = deque()
        self._seen: dict[Hashable, Resolution] = {}
        self._sites: dict[Hashable, CallSite] = {}
        self.names: set[str] = set()  # under which the value itself is kept

    def follow(self, starts: Iterable[Mention], path: tuple[str, ...] = ()) -> list[CallSite]:
        """`path` leads from each start to the value."""
        for node, scope in starts:
            self._add(node, scope, _Flow(path))
        budget = _MAX_STEPS
        while self._pending:
            node, scope, flow = self._pending.popleft()
            # A record or list may go all through a program. What it has by name is found by that name as well.
            if not flow.path or (budget := budget - 1) > 0:
                self._step(node, scope, flow)
        return list(self._sites.values())

    def _is_new(self, key: Hashable, flow: _Flow) -> bool:
        key = (key, flow.path, flow.passed_at[:1])
        if len(flow.path) > _MAX_PATH or self._seen.get(key, Resolution.NAME + 1) <= flow.resolution:
            return False
        self._seen[key] = flow.resolution
        return True

    def _add(self, node: ir.Node, scope: Scope, flow: _Flow) -> None:
        if self._is_new(node, flow):
            self._pending.append((node, scope, flow))

    def _frame(self, scope: Scope) -> Frame:
        return self._program.context().frame(scope)

    def _found(
        self, call: ir.Call, scope: Scope, flow: _Flow, kind: str, taker: tuple[ir.Call, Scope] | None = None
    ) -> None:
        taker = taker or ((call, scope) if kind == "option" else None)
        if flow.passed_at:
            (first, *others), plain = flow.passed_at, flow._replace(passed_at=())
            self._found(*first, plain, "option" if kind == "option" else "callback", taker)
            for other in others if kind != "option" else ():
                self._found(*other, plain, "parameter")
            kind = "parameter" if kind != "option" else ""
        known = self._sites.get((call, kind))
        if kind and (known is None or flow.resolution < known.resolution):
            self._sites[call, kind] = CallSite(
                call, scope, flow.resolution, kind, flow.is_looked_up, flow.holder, taker
            )

    def _step(self, node: ir.Node, scope: Scope, flow: _Flow) -> None:
        if isinstance(node, ir.Function) and not flow.path:
            self._decorated(node, scope, flow)
        match node.parent:
            case None if node in scope.index.unpacked:
                self._store(scope.index.unpacked[node], scope, flow)
            case ir.Call() as call if flow.path[:1] in ((), (WRAPPED,)):
                self._found(call, scope, flow, "call" if len(flow.path) < 2 else "option")
                if len(flow.path) > 1:  # a decorator, or a builder
                    self._add(call, scope, flow)
            case ir.Member() as member if member.owner is node:
                self._member(member, scope, flow)
            case ir.Assign() as assign if assign.value is node:
                if isinstance(assign.parent, ir.Class):
                    self._field(syntax.dotted(assign.target), assign.parent, scope, flow)
                else:
                    self._store(assign.target, scope, flow)
            case ir.Item() as item if item.value is node:
                self._item(item, scope, flow)
            case ir.Operation(operator="await" | "or" | "and" | "??" | "if" | "+" | "|") as operation:
                if operation.operator != "if" or node is not operation.operands[0]:
                    self._add(operation, scope, flow)
            case ir.Return():
                self._returned(scope, flow)
            case ir.Loop() as loop if loop.iterable is node and loop.target is not None and flow.path:
                self._store(loop.target, scope, flow.element())
            case ir.Loop() | ir.If() as outer if outer.parent is not None:
                self._collected(node, outer, scope, flow)
            case ir.Function() as function:
                for parameter in (one for one in function.parameters if one.default is node):
                    self._variable(parameter.name, scope.index.inner[function], flow.by(Resolution.STORE))
            case ir.Class() as subclass if node in subclass.bases:
                self._add(subclass, scope, flow)

    def _collected(self, node: ir.Node, outer: ir.Node, scope: Scope, flow: _Flow) -> None:
        """The element of a comprehension."""
        if node not in getattr(outer, "body", ()):
            return
        while isinstance(outer.parent, ir.Loop | ir.If) and outer in outer.parent.body:
            outer = outer.parent
        self._add(outer, scope, flow if isinstance(node, ir.Record) and node.items[0].key else flow.within(ELEMENT))

    def _member(self, member: ir.Member, scope: Scope, flow: _Flow) -> None:
        call = member.parent if syntax.is_callee(member) and isinstance(member.parent, ir.Call) else None
        if not flow.path:
            if call is not None and member.name == "bind":
                self._add(call, scope, flow)
            elif call is not None and member.name in ("call", "apply"):
                self._found(call, scope, flow, "call")
        elif flow.path[0] == WRAPPED:
            if call is not None:
                self._found(call, scope, flow, "option")
                if len(flow.path) > 1 and not self._program.catalog.is_run(member.name):
                    self._add(call, scope, flow)
        elif member.name == flow.path[0]:
            self._add(member, scope, flow.inside())
        elif member.name is None or (
            flow.path[0] == ELEMENT and call is None and member.name not in ("length", "size")
        ):
            self._add(member, scope, flow.element())
        elif call is not None:
            if member.name in _TAKES and (flow.path[0] == ELEMENT or not _takes_another(call, flow.path[0])):
                self._add(call, scope, flow.element())
            elif member.name in _KEEPS:
                self._add(call, scope, flow._replace(path=(ELEMENT,) * (1 + _gives_pairs(call)) + flow.path[1:]))
            visitor = call.items[0].value if call.items and member.name in _VISITS else None
            if isinstance(visitor, ir.Function) and visitor.parameters:
                self._variable(visitor.parameters[0].name, scope.index.inner[visitor], flow.element())

    def _item(self, item: ir.Item, scope: Scope, flow: _Flow) -> None:
        outer = item.parent
        if isinstance(outer, ir.Call):
            self._passed(item, outer, scope, flow)
        elif (target := _paired_with(item)) is not None:
            self._store(target, scope, flow)
        elif outer is not None and item.spread:
            self._add(outer, scope, flow)
        elif outer is not None:
            if isinstance(outer, ir.Record) and item.name is not None and not flow.path:
                flow = flow._replace(holder=flow.holder or (outer, scope))
                self._field(item.name, outer, scope, flow)
            self._add(outer, scope, flow.within(item.name or ELEMENT))

    def _passed(self, item: ir.Item, call: ir.Call, scope: Scope, flow: _Flow) -> None:
        name, frame = syntax.last_name(call.callee), self._frame(scope)
        targets = [target for target, _ in calls.targets(call, frame)]
        own = [target for target in targets if isinstance(target, Closure | ClassValue)]
        for target in own:
            self._received(target, item, call, scope, flow)
        if own:
            return
        for emit, emitter in events.emits_for(call, frame) if not flow.path else ():
            self._found(emit, emitter, flow.by(Resolution.STORE)._replace(passed_at=()), "callback")
        catalog, names = self._program.catalog, [target.name for target in targets if isinstance(target, External)]
        if names and all(name_suggests("inspects", one) for one in names):
            return
        if isinstance(call.callee, ir.Member) and name in _SEEKS and not any(map(catalog.is_framework, names)):
            return
        is_outer = any(catalog.is_framework(one) and "runs_argument" not in catalog.roles.find(one) for one in names)
        if isinstance(call.callee, ir.Member) and name in _ADDS | _MERGES and not is_outer:
            self._store_in(call.callee.owner, scope, flow.within(ELEMENT) if name in _ADDS else flow)
        elif name in _KEEPS | _TAKES and not is_outer and (name != "from" or item is call.items[0]):
            kept = flow.element() if name in _TAKES and flow.path else flow
            if flow.path and name in ("values", "entries"):
                kept = flow._replace(path=(ELEMENT,) * (1 + _gives_pairs(call)) + flow.path[1:])
            self._add(
                call, scope, kept.inside() if name in ("Map", "fromEntries") and flow.path[1:2] == (ELEMENT,) else kept
            )
        elif not flow.path and name in ("partial", "useCallback", "promisify"):
            self._add(call, scope, flow)
        elif name in _VISITS and not flow.path:
            self._found(call, scope, flow, "callback")
        elif not (is_outer or flow.path or names) and (methods := self._keepers(call)):
            self._parameter(methods[0], item, call, scope, flow.by(Resolution.NAME))
        elif is_outer or not flow.path:
            self._found(call, scope, flow, "option" if flow.path or is_outer else "callback")
            if not self._program.catalog.is_run(name) and (is_outer or syntax.consumer(call) is call.parent):
                self._add(call, scope, flow._replace(path=(WRAPPED, WRAPPED) if is_outer else (WRAPPED,)))
        elif isinstance(call.callee, ir.Member) and flow.path[-1] != WRAPPED:
            for method in _methods_named(self._program, name):
                self._parameter(method, item, call, scope, flow.by(Resolution.NAME))

    def _keepers(self, call: ir.Call) -> list[Scope]:
        """The method that `registry.register(name, function)` runs, where the registry is handed in with no type."""
        name = call.callee.name if isinstance(call.callee, ir.Member) else None
        is_common = not name or any(
            name_suggests(kind, name) for kind in ("built_in_method", "calls_back", "adds_listener")
        )
        return [] if is_common or not name else _methods_named(self._program, name)

    def _received(self, target: Closure | ClassValue, item: ir.Item, call: ir.Call, scope: Scope, flow: _Flow) -> None:
        if isinstance(target, Closure):
            self._parameter(target.scope, item, call, scope, flow)
            return
        methods = classes.methods(target, None)
        if (made := next((m for m in methods if m.scope.function.name == classes.INITIALISER), None)) is not None:
            self._parameter(made.scope, item, call, scope, flow)
            return
        fields = [syntax.last_name(member.target) for member in target.node.members if member.annotation is not None]
        if name := item.name or next(iter(fields[call.items.index(item) :]), ""):
            self._field(name, target.node, target.frame.scope, flow.by(Resolution.STORE))

    def _parameter(self, function: Scope, item: ir.Item, call: ir.Call, scope: Scope, flow: _Flow) -> None:
        flow = flow.by(Resolution.STORE)._replace(passed_at=(*flow.passed_at[: _MAX_HANDINGS - 1], (call, scope)))
        rest = "**" if item.name or item.spread == "**" else "*"
        if name := arguments.parameter_for(item, call, function.function):
            self._variable(name, function, flow)
        elif name := next((one.name for one in function.function.parameters if one.spread == rest), None):
            self._variable(name, function, flow if item.spread else flow.within(item.name or ELEMENT))

    def _decorated(self, function: ir.Function, scope: Scope, flow: _Flow) -> None:
        for mark in function.decorators:
            item = ir.Item(function.line, function.column, function)
            applied = ir.Call(mark.line, mark.column, mark, [item])
            callee = syntax.callee_of(mark)
            for target, _ in calls.targets(applied, self._frame(scope)):
                if isinstance(target, Closure):
                    self._parameter(target.scope, item, applied, scope, flow)
                elif isinstance(target, External) and self._program.catalog.is_framework(target.name):
                    wrapped = flow.by(Resolution.STORE)._replace(path=(WRAPPED, WRAPPED))
                    self._add(function, scope, wrapped)
                    if isinstance(callee, ir.Member):  # `@agent.tool`
                        self._store_in(callee.owner, scope, wrapped)

    def _returned(self, scope: Scope, flow: _Flow) -> None:
        outer = scope.function.parent
        if flow.passed_at:
            self._add(*flow.passed_at[-1], flow._replace(passed_at=flow.passed_at[:-1]))
        elif isinstance(outer, ir.Item) and isinstance(outer.parent, ir.Call) and scope.outer is not None:
            name = syntax.last_name(outer.parent.callee)
            self._add(outer.parent, scope.outer, flow.within(ELEMENT) if name == "map" else flow)
        elif scope.outer is not None and self._is_new(scope, flow):
            if scope.function.kind == "property" and scope.owner is not None:
                self._field(scope.function.name, scope.owner, scope.outer, flow)
            for site in self._callers(scope):
                if site.kind == "call" and not (flow.path and site.resolution is Resolution.NAME):
                    self._add(site.call, site.scope, flow.by(site.resolution))

    def _store(self, target: ir.Node, scope: Scope, flow: _Flow) -> None:
        if isinstance(target, ir.Name):
            if (home := scope.declaring(target.id)) is not None:
                is_kept = bool(flow.passed_at) and home.outer is None
                self._variable(target.id, home, flow._replace(passed_at=()) if is_kept else flow)
        elif isinstance(target, ir.Assign):
            self._store(target.target, scope, flow)
        elif isinstance(target, ir.Record | ir.ListOf):
            for item in target.items if flow.path else ():
                if item.spread or isinstance(target, ir.ListOf) or item.name == flow.path[0]:
                    self._store(item.value, scope, flow if item.spread else flow.inside())
        elif isinstance(target, ir.Member):
            flow = flow.by(Resolution.STORE)._replace(passed_at=())
            roots = values.roots(expressions.evaluate(target.owner, self._frame(scope))) if target.name else []
            kinds = [root.kind if isinstance(root, Instance) else root for root in roots]
            owners = [kind for kind in kinds if isinstance(kind, ClassValue)]
            for owner in owners:
                self._field(target.name or "", owner.node, owner.frame.scope, flow)
            if not owners:
                self._store_in(target.owner, scope, flow.within(target.name or ELEMENT))

    def _store_in(self, container: ir.Node, scope: Scope, flow: _Flow) -> None:
        flow = flow._replace(passed_at=())
        self._store(container, scope, flow)
        home = scope.declaring(container.id) if isinstance(container, ir.Name) else None
        for event in home.index.events.get(syntax.dotted(container), ()) if home else ():
            if isinstance(event.value, ir.Import):  # it is another module's
                exporter = self._program.project.resolve(event.value.module, scope.path)
                if (top := exporter and self._program.scope(exporter)) and event.value.name:
                    self._variable((top.module.exports or {}).get(event.value.name, event.value.name), top, flow)

    def _field(self, name: str, owner: ir.Class | ir.Record, home: Scope, flow: _Flow) -> None:
        if not self._is_new((owner, name), flow):
            return
        self.names.update(() if flow.path else [name])
        for read in reads_of(self._program, name, owner, home, is_function=not flow.path):
            # A name alone says too little to follow the value any further than to a call.
            if read.resolution is not Resolution.NAME or _is_used_at_once(read.node, read.scope):
                self._add(read.node, read.scope, flow.by(read.resolution))
        # Such a method is not known by its name alone, so the objects that have it are followed.
        is_common = name == "__call__" or (name != classes.INITIALISER and name_suggests("built_in_method", name))
        if is_common and isinstance(owner, ir.Class) and not flow.path and not self._is_inner:
            held = flow if name == "__call__" else flow.within(name)
            for site in References(self._program, self._callers, is_inner=True).follow([(owner, home)]):
                self._add(site.call, site.scope, held.by(site.resolution))

    def _variable(self, variable: str, home: Scope, flow: _Flow) -> None:
        if not self._is_new((home, variable), flow):
            return
        word = variable.partition("#")[0]
        self.names.update(() if flow.path else [word])
        for scope in home.within([word]) if word else [home]:
            for node in scope.places.get(variable, ()):
                if not syntax.is_target(node) and scope.declaring(variable) is home:
                    self._add(node, scope, flow)
        if home.outer is None:
            exports = home.module.exports
            for name in [variable] if exports is None else [name for name in exports if exports[name] == variable]:
                self.names.update(() if flow.path else [name])
                for node, scope in _imports_of(
                    self._program, name, module_word(home.path) if name == "default" else name
                ).get(home.path, ()):
                    self._add(node, scope, flow)
                for node, scope in plugins.reads_of_export(self._program, name, home.path) if exports is None else ():
                    self._add(node, scope, flow.by(Resolution.STORE)._replace(is_looked_up=True))


def _is_used_at_once(node: ir.Member, scope: Scope) -> bool:
    outer = node.parent
    if isinstance(outer, ir.Item) and isinstance(outer.parent, ir.Call):
        return syntax.last_name(outer.parent.callee) in HANDED_AT
    target = outer.target if isinstance(outer, ir.Assign) else scope.index.unpacked.get(node)
    if isinstance(target, ir.Name):
        return any(scope.calls_to(syntax.last_name(target)))
    return isinstance(outer, ir.Call | ir.Member)


def _paired_with(item: ir.Item) -> ir.Node | None:
    """`b` for the `y` in `a, b = x, y`."""
    match item.parent and item.parent.parent:
        case ir.Assign(target=ir.ListOf(items=targets), value=ir.ListOf(items=given)) if item in given:
            is_plain = len(targets) == len(given) and not any(one.spread for one in (*targets, *given))
            return targets[given.index(item)].value if is_plain else None
    return None


def _takes_another(call: ir.Call, key: str) -> bool:
    given = call.items[0].value if call.items else None
    return isinstance(given, ir.Literal) and given.value != key


def _gives_pairs(call: ir.Call) -> bool:
    return syntax.last_name(call.callee) in ("items", "entries")


@project_wide
def _methods_named(program: Program, name: str) -> list[Scope]:
    """For a call on an unknown receiver: the project's method of that name, if it has only one."""
    found = [
        scope.index.inner[node.parent.value]
        for node, scope in program.mentions(name, Usage.DEFINES)
        if isinstance(node.parent, ir.Assign)
        and isinstance(node.parent.parent, ir.Class)
        and isinstance(node.parent.value, ir.Function)
    ]
    return found if len(found) == 1 else []


@rough_project_wide
def _imports_of(program: Program, name: str, word: str) -> dict[str, list[Mention]]:
    """The expressions that read an export of that name, by the file that exports it. Each one's file holds `word`."""
    found: dict[str, list[Mention]] = {}
    if program.outside and word == name:
        found = {path: list(known) for path, known in _imports_of(program.shared, name, word).items()}
    for node, scope in program.own_mentions(name) if word == name else _whole_imports(program, word):
        for exporter in _exporters(program, node, scope):
            for path in program.index.passed_on(exporter, name) if name != "default" else [exporter]:
                found.setdefault(path, []).append((node, scope))
    return found


def _whole_imports(program: Program, word: str) -> Iterator[Mention]:
    for top in program.modules_holding(word):
        for scope in top.within([word]):
            named = (*scope.mentions.get("default", ()), *scope.mentions.get("", ()))
            yield from ((node, scope) for node in named if isinstance(node, ir.Import) or syntax.last_name(node))


def _exporters(program: Program, node: ir.Node, scope: Scope) -> list[str]:
    if isinstance(node, ir.Import):
        path = program.project.resolve(node.module, scope.path)
        return [path] if path is not None and program.project.tree.is_file(path) else []
    if isinstance(node, ir.Name):
        return [scope.path] if scope.module.star_modules and scope.declaring(node.id) is None else []
    if not isinstance(node, ir.Member) or not _may_be_a_module(node.owner, scope):
        return []
    owners = values.roots(expressions.evaluate(node.owner, program.context().frame(scope)))
    return [o.path for o in owners if isinstance(o, values.ModuleValue) and program.project.tree.is_file(o.path)]


def _may_be_a_module(node: ir.Node, scope: Scope) -> bool:
    """It spares evaluating what plainly is none."""
    while isinstance(node, ir.Member):
        node = node.owner
    home = scope.declaring(node.id) if isinstance(node, ir.Name) else scope
    return home is not None and (not isinstance(node, ir.Name) or node.id in home.index.events)
