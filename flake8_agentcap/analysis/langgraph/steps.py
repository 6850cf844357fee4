"""One node or router: each way through it, with the tests that it passes, what it writes and where it goes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import counting, measures, paths
from flake8_agentcap.analysis.human_input import asks_person, waits_for_person
from flake8_agentcap.analysis.paths import Facts
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls
from flake8_agentcap.semantic.inference.values import Closure

FAILED = "it caught an error"
PAUSED = "it asked a person"
_MAX_EXPANSION = 200


class Taken(NamedTuple):
    test: ir.Node
    truth: bool
    step: Step


class Stored(NamedTuple):
    variable: str
    key: str
    node: ir.Assign | ir.Call


class Outcome(NamedTuple):
    facts: Facts
    result: ir.Node | None
    raises: bool = False

    def resolved(self, node: ir.Node) -> ir.Node:
        """What a variable or a conditional expression comes to on this path."""
        stores = (fact for fact in self.facts if isinstance(fact, Stored) and fact[:2] == (syntax.dotted(node), ""))
        if (store := next(stores, None)) is not None and isinstance(store.node, ir.Assign):
            node = store.node.value or node
        while isinstance(node, ir.Operation) and node.operator == "if":
            if (truth := self._truth(node.operands[0])) is None:
                break
            node = node.operands[1 if truth else 2]
        return node

    def _truth(self, test: ir.Node) -> bool | None:
        if not isinstance(test, ir.Operation) or test.operator not in ("not", "and", "or"):
            return next((fact.truth for fact in self.facts if isinstance(fact, Taken) and fact.test is test), None)
        first = self._truth(test.operands[0])
        if first is None or test.operator == "not":
            return None if first is None else not first
        return first if first == (test.operator == "or") else self._truth(test.operands[1])


class Step:
    def __init__(self, function: Closure, *, is_router: bool) -> None:
        self.frame = counting.frame_of(function)
        self.scope, self.is_router = function.scope, is_router
        self.has_jumps = "goto" in self.scope.function.text
        parameters = self.scope.function.parameters
        self.state = next(
            (p.name for p in parameters if "state" in p.name.lower()), parameters[0].name if parameters else ""
        )
        self.expanded, self.keys = cache(self._expanded), cache(self._keys)

    @cached_property
    def outcomes(self) -> list[Outcome] | None:
        """None where there are too many."""
        walker = _StepWalker(self)
        try:
            fallen = walker.block(self.scope.body.statements, {paths.START})
        except paths.TooManyPaths:
            return None
        found = [Outcome(facts, value, not isinstance(node, ir.Return)) for node, value, facts in walker.exits]
        return found + [Outcome(facts, None) for facts in fallen]

    def key(self, node: ir.Node) -> str | None:
        """The field of the state that the node reads."""
        if isinstance(node, ir.Call) and node.items:
            given = [item.value for item in node.items]
            is_get = isinstance(node.callee, ir.Member) and node.callee.name == "get"
            owner, name = (node.callee.children()[0], given[0]) if is_get else (given[0], given[1 % len(given)])
            is_read = is_get or syntax.dotted(node.callee) == "getattr"
            return str(name.value) if is_read and self.is_state(owner) and isinstance(name, ir.Literal) else None
        is_method = isinstance(node.parent, ir.Call) and node.parent.callee is node
        return node.name if isinstance(node, ir.Member) and self.is_state(node.owner) and not is_method else None

    def is_state(self, node: ir.Node) -> bool:
        return isinstance(node, ir.Name) and node.id == self.state

    def reads_state(self, node: ir.Node) -> bool:
        return self.is_state(node) or bool(self.keys(node))

    def definitions(self, node: ir.Node) -> list[ir.Node]:
        """What a local variable is given."""
        events = (
            self.scope.index.events.get(node.id, ()) if isinstance(node, ir.Name) and not self.is_state(node) else ()
        )
        found = [event for event in events if event.kind == "assign" and event.value is not None and not event.path]
        return [
            ir.Operation(0, 0, e.operator, [node, e.value]) if e.operator else e.value
            for e in found
            if e.value is not None
        ]

    def _expanded(self, node: ir.Node) -> list[ir.Node]:
        """The node's parts, and those of the local variables in it."""
        found, seen = list(ir.walk(node)), set()
        for part in found:
            if isinstance(part, ir.Name) and part.id not in seen and len(found) < _MAX_EXPANSION:
                seen.add(part.id)
                found += ir.walk(*self.definitions(part))
        return found

    def _keys(self, node: ir.Node) -> frozenset[str]:
        return frozenset(key for part in self.expanded(node) if (key := self.key(part)))

    def plain_key(self, node: ir.Node, depth: int = 0) -> str | None:
        """The field that the node is, under whatever local name and with whatever default."""
        if (key := self.key(node)) is not None or depth > 4:
            return key
        if isinstance(node, ir.Operation) and node.operator in ("or", "??", "default"):
            return self.plain_key(node.operands[0], depth + 1)
        if isinstance(node, ir.Call) and syntax.last_name(node.callee) in ("list", "int", "copy"):
            copied = [item.value for item in node.items] or node.callee.children()
            return self.plain_key(copied[0], depth + 1) if copied else None
        found = self.definitions(node)
        return self.plain_key(found[0], depth + 1) if found else None

    def writes(self, outcome: Outcome) -> Iterator[tuple[str | None, ir.Node]]:
        """Each field that the outcome updates, with its value or the statement that changes it; None for any field."""
        stores = [fact for fact in outcome.facts if isinstance(fact, Stored)]
        pending, seen = [outcome.result] if outcome.result else [], set()
        while pending:
            node = syntax.without_await(pending.pop())
            if isinstance(node, ir.Name) and node.id not in seen:
                seen.add(node.id)
                yield from ((store.key, store.node) for store in stores if store.variable == node.id)
                pending += self.definitions(node)
            elif isinstance(node, ir.Record | ir.Call) and (isinstance(node, ir.Record) or _holds_update(node)):
                for item in node.items:
                    if item.name in (None, "update"):
                        pending.append(item.value)
                    elif item.name != "goto":
                        yield from ((item.name, value) for value in self._changes(item, stores))
            elif isinstance(node, ir.Operation):
                pending += node.operands[node.operator == "if" :]
            elif isinstance(node, ir.Call | ir.Member) and not self.key(node):
                yield None, node

    def _changes(self, item: ir.Item, stores: list[Stored]) -> list[ir.Node]:
        """Its value; or, where that is the same field after a change in place, the change."""
        made = [store.node for store in stores if store[:2] == (self.state, item.name)]
        assigns = [node for node in made if isinstance(node, ir.Assign) and self.key(node.target)]
        return [*assigns] if assigns and self.plain_key(item.value) == item.name else [item.value]

    @cached_property
    def all_writes(self) -> list[tuple[str | None, ir.Node]]:
        if self.outcomes is None:
            return [(None, self.scope.function)]
        return list(dict.fromkeys(write for outcome in self.outcomes for write in self.writes(outcome)))

    def helper_texts(self, node: ir.Node) -> list[str] | None:
        """The source of the project's functions that a call runs; None if it runs something unknown."""
        entered = calls.entered(node, self.frame) if isinstance(node, ir.Call) else []
        if not entered:
            return None
        return [below.scope.function.text for frame in entered for below in counting.frames_below(frame, 1)]


def _may_name_a_node(value: ir.Node | None) -> bool:
    return isinstance(value, ir.Literal | ir.Name) or (isinstance(value, ir.Operation) and value.operator == "if")


def _holds_update(call: ir.Call) -> bool:
    """`Command(update=…)`, `dict(…)`, the state's own class, or a copy of the state with changes."""
    name = syntax.last_name(call.callee)
    return name[:1].isupper() or name in ("dict", "model_copy", "copy", "replace", "deepcopy", "assign")


class _StepWalker(paths.Walker):
    def __init__(self, step: Step) -> None:
        super().__init__(step.scope.nodes)
        self._step = step
        self._has_jumps = step.is_router or step.has_jumps
        self._matters = cache(self._is_worth_a_path)

    def on_test(self, test: ir.Node, truth: bool, site: ir.Node, facts: Facts) -> Facts | None:
        return facts | {Taken(test, truth, self._step)} if self._matters(test, site) else facts

    def _is_worth_a_path(self, test: ir.Node, site: ir.Node) -> bool:
        parts = ir.walk(site)
        chooses = isinstance(site, ir.Operation) or any(isinstance(part, ir.Return | ir.Raise) for part in parts)
        if self._has_jumps:
            return chooses or any(isinstance(part, ir.Assign) and _may_name_a_node(part.value) for part in parts)
        return chooses and self._step.plain_key(measures.emptiness(test)[0]) is not None

    def on_catch(self, handler: ir.Handler, raiser: ir.Node, facts: Facts) -> Facts | None:
        return facts | {FAILED}

    def on_step(self, node: ir.Node, facts: Facts) -> Facts | None:
        if asks_person(node) or waits_for_person(node):
            return facts | {PAUSED}
        changed = node.target if isinstance(node, ir.Assign) else None
        if isinstance(node, ir.Call) and isinstance(node.callee, ir.Member):
            changed = node.callee.owner if node.callee.name in measures.GROWS | measures.SHRINKS else None
        if (
            isinstance(node, ir.Assign)
            and isinstance(changed, ir.Name)
            and self._has_jumps
            and _may_name_a_node(node.value)
        ):
            earlier = {fact for fact in facts if isinstance(fact, Stored) and fact[:2] == (changed.id, "")}
            return facts - earlier | {Stored(changed.id, "", node)}
        found = self._step.scope.variable(changed) if changed is not None else None
        if found is not None and found[1] and found[1][0].name and isinstance(node, ir.Assign | ir.Call):
            return facts | {Stored(found[0], found[1][0].name, node)}
        return facts
