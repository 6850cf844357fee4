"""Which of a function's expressions the model, or a graph's state, has a say in."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.frontend import GROWS
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.scopes import Scope

Sources = frozenset[str]  # the arguments, or their fields, that a value is made from
CLEAN: Sources = frozenset()
# Sources that are no parameter: a model's answer, and a field of the providers' protocol for calling tools.
REPLY, TOOL_CALL = "<reply>", "<tool call>"
PROGRAM = "<program>"  # as a field of a list of arguments: the part that decides what is run
CODE = "<code>"  # likewise, where the program is given apart: the part that an interpreter would run


class Taint:
    """It ignores the order of statements, save a last cleaning. Inner functions are part of their function."""

    def __init__(
        self,
        scope: Scope,
        seeds: Mapping[str, Sources],
        scopes: Sequence[Scope] = (),
        born: Callable[[ir.Node], Sources] = lambda _: CLEAN,
        drops: Callable[[ir.Call], bool] = lambda _: False,
    ) -> None:
        """`born` gives the sources that an expression is by itself. A call that `drops` passes no argument on."""
        self.scopes, self._born, self._drops = list(scopes or scope.within()), born, drops
        self._sources = dict(seeds)
        self._in_fields: dict[str, dict[str, Sources]] = {}  # what is stored in one field of a variable
        self._cleaned: dict[str, int] = {}  # set first, since filling it calls `of`
        self._cleaned.update((name, line) for name in seeds if (line := self._cleaned_on(name, scope)))
        flows = [flow for inner in self.scopes for flow in _flows(inner)]
        for _ in range(8):
            if not [name for name, field, value in flows if self._store(name, field, self.of(value))]:
                break

    def _store(self, name: str, field: str | None, found: Sources) -> bool:
        """Whether anything in it was new."""
        if not found:
            return False
        table, key = (self._in_fields.setdefault(name, {}), field) if field else (self._sources, name)
        known = table.get(key, CLEAN)
        table[key] = known | found
        return not found <= known

    def holding(self, source: str) -> list[str]:
        """The variables and their fields, as `state.code`, that are made from the source."""
        fields = {f"{name}.{key}": found for name, table in self._in_fields.items() for key, found in table.items()}
        return [key for key, found in (self._sources | fields).items() if overlap(found, frozenset({source}))]

    def _cleaned_on(self, name: str, scope: Scope) -> int:
        """The line after which a parameter is clean for good, as in `text = quote(text)`; else 0."""
        last = next((event for event in reversed(scope.index.events.get(name, [])) if event.kind == "assign"), None)
        if last is None or not last.rebinds or not isinstance(last.value, ir.Call) or not self._cleans(last.value):
            return 0
        return last.node.line if all(isinstance(construct, ir.Try) for construct, _ in last.guards) else 0

    def of(self, node: ir.Node) -> Sources:
        if isinstance(node, ir.Name):
            return self._as_a_whole(node).union(*self._in_fields.get(node.id, {}).values())
        if isinstance(node, ir.Member):
            # A key only chooses among values that the program wrote.
            return self.field(node.owner, node.name) | self._born(node) if syntax.measured(node) is None else CLEAN
        if isinstance(node, ir.Call):
            return self._born(node) or self._of_call(node)
        if isinstance(node, ir.Operation) and (node.operator in syntax.COMPARISONS or node.operator in ("not", "in")):
            return CLEAN
        if isinstance(node, ir.Operation) and node.operator == "if":
            test, chosen, other = node.operands
            return (CLEAN if self._is_listed(chosen, test) else self.of(chosen)) | self.of(other)
        return CLEAN.union(*map(self.of, node.children()))

    def _is_listed(self, value: ir.Node, test: ir.Node) -> bool:
        """Whether the test passes only if the value is one of some that the program wrote."""
        match test:
            case ir.Operation(operator="and" | "or", operands=parts):
                return (any if test.operator == "and" else all)(self._is_listed(value, part) for part in parts)
            case (
                ir.Operation(operator="==" | "in", operands=[subject, listed])
                | ir.Call(callee=ir.Member(name="includes" | "has", owner=listed), items=[ir.Item(value=subject)])
            ):
                return (
                    syntax.shape(subject) == syntax.shape(value)
                    and not self.of(listed)
                    and not isinstance(listed, ir.Member)
                )
        return False

    def _as_a_whole(self, name: ir.Name) -> Sources:
        return CLEAN if name.line > self._cleaned.get(name.id, name.line) else self._sources.get(name.id, CLEAN)

    def field(self, owner: ir.Node, name: str | None) -> Sources:
        if (known := self._sources.get(f"{syntax.dotted(owner)}.{name}")) is not None:
            return known
        if isinstance(owner, ir.Name) and name and name not in (PROGRAM, CODE):
            found, stored = self._as_a_whole(owner), self._in_fields.get(owner.id, {}).get(name, CLEAN)
        else:
            found, stored = self.of(owner), CLEAN
        return stored.union(_within(source, name) for source in found)

    def _of_call(self, call: ir.Call) -> Sources:
        callee = call.callee
        if self._cleans(call):
            return CLEAN
        if isinstance(callee, ir.Member) and callee.name == "get" and call.items and not self.of(callee.owner):
            owner = syntax.last_name(callee.owner)
            is_a_field = isinstance(callee.owner, ir.Member) and self.scopes[-1].is_receiver(callee.owner.owner)
            return (
                CLEAN
                if is_a_field
                or isinstance(callee.owner, ir.Record)
                or owner.isupper()
                or name_suggests("lookup_table", owner)
                else self.of(call.items[0])
            )
        if isinstance(callee, ir.Member) and callee.name == "get" and call.items:
            key = call.items[0].value
            return self.field(callee.owner, str(key.value) if isinstance(key, ir.Literal) else None)
        receiver = self.of(callee.owner) if isinstance(callee, ir.Member) else CLEAN
        is_a_filter = name_suggests("row_filter", syntax.last_name(callee))  # its comparisons select the records
        compared = (side for item in call.items if is_a_filter for side in getattr(item.value, "operands", ()))
        given = CLEAN.union(*map(self.of, (*call.items, *compared)))
        return receiver if given <= receiver or self._drops(call) else receiver | given

    def _cleans(self, call: ir.Call) -> bool:
        applied = call.items[0].value if call.items and syntax.last_name(call.callee) == "map" else call.callee
        return name_suggests("sanitises", syntax.spelled(applied)) or self._strips(call)

    def _strips(self, call: ir.Call) -> bool:
        """Whether it removes every character but those of a list."""
        if syntax.last_name(call.callee) == "join":
            parts = self.parts_of(call)
            is_seamless = any(isinstance(part, ir.Literal) and part.value == "" for part in parts)
            return is_seamless and any(map(self._picks_from_a_list, parts))
        if syntax.last_name(call.callee) not in ("sub", "replace", "replaceAll") or not call.items:
            return False
        pattern = call.items[0].value
        line = self.scopes[0].lines[pattern.line - 1]
        return isinstance(pattern, ir.Literal | ir.Opaque) and "[^" in line[pattern.column : pattern.column + 4]

    def _picks_from_a_list(self, test: ir.Node) -> bool:
        """`c in ALLOWED` or `ALLOWED.includes(c)`, with no `not` before it."""
        if isinstance(test.parent, ir.Operation) and test.parent.operator == "not":
            return False
        if isinstance(test, ir.Call) and isinstance(test.callee, ir.Member) and test.callee.name in ("includes", "has"):
            return not self.of(test.callee.owner) and all(isinstance(item.value, ir.Name) for item in test.items)
        is_membership = isinstance(test, ir.Operation) and test.operator == "in"
        return is_membership and [bool(self.of(side)) for side in test.children()] == [True, False]

    def parts_of(self, node: ir.Node) -> list[ir.Node]:
        """With those of the functions written in it."""
        parts = list(ir.walk(node))
        return parts + [inner for scope in self.scopes if scope.function in parts for inner in scope.nodes]

    def mentioned(self, node: ir.Node) -> Sources:
        """What a test looks at, though its own value is only true or false."""
        whole = [part for part in self.parts_of(node) if isinstance(part, ir.Name | ir.Member | ir.Call)]
        return CLEAN.union(
            *(self.of(part) for part in whole if not isinstance(part.parent, ir.Member) or _is_called(part.parent))
        )

    def sets_the_length(self, source: ir.Node) -> bool:
        """Whether it is tainted, or measures a list that is."""
        sized = filter(None, map(syntax.measured, ir.walk(source)))
        return any(map(self.of, (source, *sized)))

    def repeats_over(self, node: ir.Node, scope: Scope) -> ir.Node | None:
        """The tainted collection for each of whose elements the node runs."""
        while True:
            for loop in (outer for outer in syntax.ancestors(node) if isinstance(outer, ir.Loop)):
                source = loop.iterable or loop.test
                if source is not None and self.sets_the_length(source) and not syntax.is_within(node, source):
                    return source
            if scope is self.scopes[0] or scope.outer is None:
                return None
            if (collection := syntax.iterated_by(scope.function)) is not None and self.of(collection):
                return collection
            node, scope = scope.function, scope.outer


def _within(source: str, name: str | None) -> str:
    """Only one field is kept apart, and the program in a list of arguments there, as in `options.argv`."""
    depth = source.count(".")
    has_room = not depth or (depth == 1 and name == PROGRAM and not source.endswith((PROGRAM, CODE)))
    return f"{source}.{name}" if name and has_room else source


def overlap(first: Sources, second: Sources) -> bool:
    return any(f"{a}.".startswith(f"{b}.") or f"{b}.".startswith(f"{a}.") for a in first for b in second)


def _is_called(member: ir.Member) -> bool:
    return isinstance(member.parent, ir.Call) and member.parent.callee is member


def _flows(scope: Scope) -> Iterator[tuple[str, str | None, ir.Node]]:
    """Each variable that gets a value, with the field that gets it, if only one does."""
    for name, events in scope.index.events.items():
        for event in events:
            field = event.path[0].name if event.path else None
            if event.kind == "assign" and event.value is not None:
                yield name, field, event.value
            elif isinstance(event.node, ir.Call) and syntax.last_name(event.node.callee) in GROWS:
                yield from ((name, field, item.value) for item in event.node.items if event.kind == "call")
    if (collection := syntax.iterated_by(scope.function)) is not None and scope.function.parameters:
        yield scope.function.parameters[0].name, None, collection
