"""The fields of a graph's state, and how each takes in an update."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, syntax
from flake8_agentcap.analysis.flow import arguments, classes, containers, expressions, members, values
from flake8_agentcap.analysis.flow.values import ClassValue, Closure, Foreign, Spot, Value
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.model import Graph

REPLACES, ADDS, CUSTOM = "replaces", "adds", "custom"
_LISTS = frozenset({"list", "List", "Sequence", "set", "Set", "deque", "array"})


class Field(NamedTuple):
    spot: Spot
    reducer: str = REPLACES
    is_list: bool = False
    is_flag: bool = False


class Schema(NamedTuple):
    fields: dict[str, Field]
    is_closed: bool  # an update to any other key is dropped

    def keeps(self, key: str) -> bool:
        return key in self.fields or not self.is_closed

    def reducer(self, key: str) -> str:
        return self.fields[key].reducer if key in self.fields else REPLACES if self.is_closed else CUSTOM


def schema_of(value: Value, words: Graph) -> Schema:
    root = values.sole(value)
    if isinstance(root, ClassValue):
        own, foreign = classes.lineage(root)
        fields = {name: field for kind in reversed(own) for name, field in _declared(kind, words)}
        is_resolved = all(
            values.sole(expressions.evaluate(base, k.frame)).__class__ in (Foreign, ClassValue)
            for k in own
            for base in k.node.bases
        )
        return Schema(fields, is_resolved and not any(base.name.startswith("global.dict") for base in foreign))
    if isinstance(root, Foreign) and root.invocation is not None:
        given = arguments.positional(root.invocation).items
        value = next((found for found in map(expressions.force, given) if containers.is_record(found)), value)
    if not containers.is_record(value):
        return Schema({}, False)
    entries, complete = containers.entries(value)
    places = {
        item.name: Spot(item, r.frame)
        for r in values.roots(value)
        if isinstance(r, values.Mapping)
        for item in r.record.items
    }
    return Schema(
        {name: _channel(entry, places[name], words) for name, entry in entries.items() if name in places},
        complete and entries.keys() <= places.keys(),
    )


def _declared(kind: ClassValue, words: Graph) -> Iterator[tuple[str, Field]]:
    for member in kind.node.members:
        if member.annotation is None:
            continue
        parts = list(ir.walk(member.annotation))
        names = {syntax.last_name(part) for part in parts}
        field = Field(Spot(member, kind.frame), is_list=bool(names & _LISTS), is_flag="bool" in names)
        for part in parts:
            if (
                isinstance(part, ir.Member)
                and syntax.last_name(part.owner) == "Annotated"
                and isinstance(part.key, ir.ListOf)
            ):
                field = field._replace(reducer=_reducer(part.key.items[-1].value, kind, words))
        yield syntax.last_name(member.target), field


def _reducer(node: ir.Node, kind: ClassValue, words: Graph) -> str:
    """Annotations are not indexed like other code, so the name is looked up among the module's own."""
    if isinstance(node, ir.Function):
        return _behaviour(node.parameters, node.lower().statements)
    if not syntax.dotted(node):
        return REPLACES
    return _kind_of(classes.named(syntax.dotted(node), kind.frame), words)


def _kind_of(reducer: Value, words: Graph) -> str:
    root = values.sole(reducer)
    if isinstance(root, Closure):
        return _behaviour(root.scope.function.parameters, root.scope.body.statements)
    return ADDS if isinstance(root, Foreign) and patterns.matches(words.appending, root.name) else CUSTOM


def _behaviour(parameters: list[ir.Parameter], statements: list[ir.Node]) -> str:
    nodes = list(ir.walk(*statements))
    results = [node.value for node in nodes if isinstance(node, ir.Return) and node.value is not None]
    if len(parameters) != 2 or not results:
        return CUSTOM
    old, new = ({parameter.name} for parameter in parameters)
    if not any(syntax.mentions(node, old) for node in statements) or all(_prefers(result, new) for result in results):
        return REPLACES
    is_simple = not any(isinstance(node, ir.Loop | ir.Function) for node in nodes)
    joined = [result for result in results if _joins(result, old, new)]
    fallbacks = [result for result in results if result not in joined]
    tests = [test for node in nodes if (test := syntax.condition_of(node)) is not None and isinstance(node, ir.If)]
    is_for_nothing = all(
        syntax.dotted(result) in old or not any(syntax.mentions(t, new) for t in tests) for result in fallbacks
    )
    return ADDS if joined and is_simple and is_for_nothing else CUSTOM


def _prefers(result: ir.Node, new: set[str]) -> bool:
    """`new ?? old`, or `new if new is not None else old`."""
    return (
        isinstance(result, ir.Operation)
        and result.operator in ("??", "if")
        and syntax.dotted(result.operands[result.operator == "if"]) in new
    )


def _joins(result: ir.Node, old: set[str], new: set[str]) -> bool:
    parts = list(ir.walk(result))
    names = {syntax.last_name(part) for part in parts} | {getattr(part, "operator", "") for part in parts}
    takes_away = names & {"-", "slice", "filter", "if", "difference"}
    adds = names & {"+", "|", "concat"} or sum(isinstance(part, ir.Item) and bool(part.spread) for part in parts) >= 2
    return bool(adds) and not takes_away and syntax.mentions(result, old) and syntax.mentions(result, new)


def _channel(channel: Value, spot: Spot, words: Graph) -> Field:
    """`Annotation<string[]>({ reducer })`, `new ReducedValue(schema, { reducer })` or a schema's own type."""
    made = values.sole(channel)
    given = [channel]
    if isinstance(made, Foreign) and made.invocation is not None:
        given = [expressions.evaluate(item.value, made.invocation.frame) for item in made.invocation.call.items]
    records = [part for part in given if containers.is_record(part)]
    reducers = [members.option(record, key) for record in records for key in ("reducer", "value")]
    reducer = next((found for found in reducers if not values.is_missing(found)), None)
    line = spot.frame.scope.module.source.text.split("\n")[spot.node.line - 1]
    is_list = any(mark in line for mark in ("[]", "Array<", ".array("))
    kind = REPLACES if reducer is None else _kind_of(reducer, words)
    is_wrapped = isinstance(made, Foreign) and not records and any(map(options.is_set, given[1:]))
    return Field(spot, CUSTOM if is_wrapped or isinstance(made, values.Unknown) else kind, is_list, "bool" in line)
