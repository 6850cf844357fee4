"""The fields of a graph's state, and how each takes in an update."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.langgraph.reducers import ADDS, CUSTOM, REPLACES, behaviour, kind_of
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.model import Entry, Graph
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import arguments, classes, containers, expressions, members, values
from flake8_agentcap.semantic.inference.values import BoundExpr, ClassValue, External, Value
from flake8_agentcap.semantic.program import readable

MESSAGES = "messages"  # the field that the framework's own states bring
_LISTS = frozenset({"list", "List", "Sequence", "set", "Set", "deque", "array"})


class Field(NamedTuple):
    expr: BoundExpr
    reducer: str = REPLACES
    is_list: bool = False
    is_flag: bool = False
    is_text: bool = False

    @property
    def may_be_list(self) -> bool:
        return self.is_list or not (self.is_text or self.is_flag)


class Schema(NamedTuple):
    fields: dict[str, Field]
    is_closed: bool  # an update to any other key is dropped

    def keeps(self, key: str) -> bool:
        return key in self.fields or not self.is_closed or key == MESSAGES

    def reducer(self, key: str) -> str:
        return self.fields[key].reducer if key in self.fields else ADDS if key == MESSAGES else REPLACES

    def is_list(self, key: str) -> bool:
        return key == MESSAGES or (key in self.fields and self.fields[key].is_list)


def schema_of(builder: Use[Entry]) -> Schema:
    words = builder.spec.framework.graph or Graph()
    value = options.first(builder, words.schema)
    root = values.sole(value)
    if isinstance(root, ClassValue):
        own, external = classes.lineage(root)
        fields = {name: field for kind in reversed(own) for name, field in _declared(kind, words)}
        bases = (values.sole(expressions.evaluate(base, kind.frame)) for kind in own for base in kind.node.bases)
        is_resolved = all(isinstance(base, External | ClassValue) for base in bases)
        return Schema(fields, is_resolved and not any(base.name == "global.dict" for base in external))
    if isinstance(root, External) and root.invocation is not None:
        given = arguments.positional(root.invocation).items
        value = next((found for found in map(expressions.force, given) if containers.is_record(found)), value)
    if not containers.is_record(value):
        return Schema({}, False)
    entries, complete = containers.entries(value)
    records = (root for root in values.roots(value) if isinstance(root, values.Mapping))
    places = {item.name: BoundExpr(item, record.frame) for record in records for item in record.record.items}
    fields = {name: _channel(entry, places[name], words) for name, entry in entries.items() if name in places}
    return Schema(fields, complete and len(fields) == len(entries))


def starts_undefined(key: str, field: Field) -> bool:
    """In JavaScript: its channel is bare, and the project only ever adds to it or takes from it."""
    declared, frame = field.expr
    channel = declared.value if isinstance(declared, ir.Item) else None
    is_bare = channel is not None and syntax.last_name(syntax.callee_of(channel)) == "Annotation"
    if not is_bare or getattr(channel, "items", None):
        return False
    program, home = frame.context.program, frame.scope.top
    # A file that builds a graph and does not import this state has one of its own.
    holders = (
        top
        for top in program.modules_holding(key)
        if "StateGraph" not in top.words or home.path in program.index.reached(top.path)
    )
    nodes = (node for scope in readable(dict.fromkeys((home, *holders)), [key]) for node in scope.nodes)
    given = (node for node in nodes if _stores_to(node) == key and node is not declared and not syntax.is_target(node))
    return all(any(map(syntax.stepped, (node, *node.children()))) for node in given)


def _stores_to(node: ir.Node) -> str | None:
    match node:
        case ir.Item(name=key) | ir.Assign(target=ir.Member(name=key)):
            return key
    return None


def _declared(kind: ClassValue, words: Graph) -> Iterator[tuple[str, Field]]:
    for member in kind.node.members:
        if member.annotation is None:
            continue
        parts = list(ir.walk(member.annotation))
        names = {syntax.last_name(part) for part in parts}
        field = Field(BoundExpr(member, kind.frame), is_list=bool(names & _LISTS), is_flag="bool" in names)
        field = field._replace(is_text="str" in names and not field.is_list)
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
        return behaviour(node.parameters, node.lower().statements)
    if not syntax.dotted(node):
        return REPLACES
    return kind_of(classes.named(syntax.dotted(node), kind.frame), words)


def _channel(channel: Value, expr: BoundExpr, words: Graph) -> Field:
    """`Annotation<string[]>({ reducer })`, `new ReducedValue(schema, { reducer })` or a schema's own type."""
    made = values.sole(channel)
    given = [channel]
    if isinstance(made, External) and made.invocation is not None:
        given = [expressions.evaluate(item.value, made.invocation.frame) for item in made.invocation.call.items]
    records = [part for part in given if containers.is_record(part)]
    reducers = [members.option(record, key) for record in records for key in ("reducer", "value")]
    reducer = next((found for found in reducers if not values.is_missing(found)), None)
    declared = {word for part in ir.walk(expr.node) for word in _type_words(part)}
    is_list = not declared.isdisjoint({"[]", "Array", "array"})
    is_wrapped = isinstance(made, External) and not records and any(map(options.is_set, given[1:]))
    kind = REPLACES if reducer is None else kind_of(reducer, words)
    kind = CUSTOM if is_wrapped or isinstance(made, values.Unknown) else kind
    return Field(expr, kind, is_list, "boolean" in declared, "string" in declared and not is_list)


def _type_words(node: ir.Node) -> tuple[str, ...]:
    return node.types if isinstance(node, ir.Call) else (syntax.last_name(node),)
