"""What a hand-written tool is called, and what its class or record declares."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import classes, containers, expressions, members, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import ClassValue, Closure, Value
from flake8_agentcap.semantic.program import Mention, Program
from flake8_agentcap.semantic.scopes import Scope

_MAX_WORDS_IN_A_NAME = 3  # a longer text is the description


class Identity(NamedTuple):
    names: tuple[str, ...] = ()  # by which the model may call it; none where the source does not show them
    fields: Mapping[str, Value] = {}
    definition: Mention | None = None  # the record, or the call that builds it, where the function is written in one
    is_whole: bool = False  # it has no other fields

    @property
    def has_schema(self) -> bool:
        return any(name_suggests("schema", key) or name_suggests("definition", key) for key in self.fields)


def identity_of(program: Program, tool: Scope, holder: Mention | None) -> Identity:
    """`holder` is a record that has the function as an entry."""
    if tool.outer is None:
        return Identity()
    frame = program.context().frame(tool.outer)
    fields: dict[str, Value] = {}
    is_whole = False
    keys = [text for mark in tool.function.decorators for text in _given_names(mark, tool)]
    if holder is None and isinstance(item := tool.function.parent, ir.Item) and isinstance(item.parent, ir.Record):
        holder = item.parent, tool.outer
    if holder is not None and isinstance(record := holder[0], ir.Record):
        entries, is_whole = containers.entries(expressions.evaluate(record, program.context().frame(holder[1])))
        own = [key for key, value in entries.items() if _is_the_function(value, tool)]
        if any(name_suggests("tool_function", key) for key in own or entries):
            fields, own = entries, [getattr(record.parent, "name", None) or ""]
        keys += own
    entry = tool.function.parent
    is_inline = holder is not None and bool(fields) and isinstance(entry, ir.Item) and entry.parent is holder[0]
    for mark in (mark for mark in tool.function.decorators if isinstance(mark, ir.Call) and not fields):
        fields = _options_of(mark, frame)
    if not (fields and any((*keys, *_names_in(fields)))) and (maker := _maker_of(tool)) is not None:
        fields = fields or _options_of(maker[0], program.context().frame(maker[1]))
        keys += _given_names(maker[0], tool)
    if tool.owner is not None and not keys and not fields:
        fields = _fields_of(ClassValue(tool.owner, frame), frame.context.instance(tool.owner, frame))
    if not fields and tool.owner is None and tool.outer.outer is None:
        fields = _declared_beside(tool, frame)
    named = _names_in(fields)
    names = tuple(dict.fromkeys(filter(None, (*named, *keys))))
    return Identity(names, fields, holder if is_inline else None, is_whole and is_inline)


def _options_of(call: ir.Call, frame: Frame) -> dict[str, Value]:
    """Its keywords, or the entries of the one record that it is given."""
    given = [item.value for item in call.items]
    items = given[0].items if len(given) == 1 and isinstance(given[0], ir.Record) else call.items
    named = {item.name: expressions.evaluate(item.value, frame) for item in items if item.name}
    return named or next(_definitions(given[:1], frame), {})


def _definitions(nodes: Iterable[ir.Node], frame: Frame) -> Iterator[dict[str, Value]]:
    """The records among them that describe a tool to a model."""
    for value in (expressions.evaluate(node, frame) for node in nodes if isinstance(node, ir.Name | ir.Record)):
        entries = containers.entries(value)[0] if containers.is_record(value) else {}
        inner = entries.get("function")
        entries = containers.entries(inner)[0] if inner is not None and containers.is_record(inner) else entries
        if "name" in entries and Identity(fields=entries).has_schema:
            yield entries


def _declared_beside(tool: Scope, frame: Frame) -> dict[str, Value]:
    """A module's definition of a tool is that of the function with its name, or of a plug-in's one entry point."""
    top, name = frame.scope, tool.function.name
    if "description" not in top.words:
        return {}
    records = [node for node in top.nodes if isinstance(node, ir.Record) and syntax.given_as(node.items, "name", None)]
    found = list(_definitions(records, frame))
    is_an_entry = len(found) == 1 and not name.startswith("_") and not any(top.calls_to(name))
    return next((one for one in found if is_an_entry or name in _names_in(one)), {})


def _names_in(fields: Mapping[str, Value], depth: int = 0) -> list[str | None]:
    """The name may be inside the definition that is sent to the model."""
    own = [values.text(root) for key in ("name", "id") if key in fields for root in values.roots(fields[key])]
    inner = (value for key, value in fields.items() if key == "function" or name_suggests("definition", key))
    records = (containers.entries(value)[0] for value in inner if depth < 2 and containers.is_record(value))
    return own if any(own) else [name for record in records for name in _names_in(record, depth + 1)]


def _is_the_function(value: Value, tool: Scope) -> bool:
    return any(isinstance(root, Closure) and root.scope is tool for root in values.roots(value))


def _given_names(call: ir.Node, tool: Scope) -> Iterator[str]:
    given = (item.value for item in call.items[:1] if item.name in (None, "name")) if isinstance(call, ir.Call) else ()
    texts = (one.value for one in given if isinstance(one, ir.Literal) and isinstance(one.value, str))
    return (text if len(text.split()) <= _MAX_WORDS_IN_A_NAME else tool.function.name for text in texts)


def _maker_of(tool: Scope) -> tuple[ir.Call, Scope] | None:
    """As in `Tool(name="shell", handler=run)` or `register("shell", run)`."""
    name, home = tool.function.name, tool.outer or tool
    scopes = home.within([name]) if tool.owner is None and name else ()
    for node, scope in (
        (tool.function, home),
        *((one, inner) for inner in scopes for one in inner.places.get(name, ())),
    ):
        item = node.parent
        if isinstance(item, ir.Item) and isinstance(item.parent, ir.Call) and len(item.parent.items) > 1:
            return item.parent, scope
    return None


def _fields_of(kind: ClassValue, instance: Value) -> dict[str, Value]:
    stores = [member for own in reversed(classes.lineage(kind)[0]) for member in own.node.members]
    for method in classes.methods(kind, instance):
        if method.scope.function.name == classes.INITIALISER:
            assigns = (node for node in method.scope.nodes if isinstance(node, ir.Assign))
            stores += [one for one in assigns if isinstance(one.target, ir.Member)]
    keys = dict.fromkeys(("name", *(syntax.last_name(store.target) for store in stores)))
    found = {key: members.get(instance, key) for key in keys if _may_matter(key)}
    for store in stores:
        key, given = syntax.last_name(store.target), store.value
        if isinstance(given, ir.Literal) and given.value is not None:
            found[key] = values.Const(given.value)
    own = {syntax.last_name(member.target) for member in kind.node.members}
    # A base class's method is every tool's default, which says nothing about this one.
    return {key: value for key, value in found.items() if key in own or not isinstance(values.sole(value), Closure)}


def _may_matter(key: str) -> bool:
    return key == "name" or any(name_suggests(kind, key) for kind in ("schema", "definition", "approves", "risk"))


def is_tool_name(node: ir.Node, scope: Scope) -> bool:
    """Whether it holds the name of the tool that is called: as a field of the call, or by way of a variable."""
    given = [event.value for event in scope.index.events.get(syntax.dotted(node), ()) if event.value is not None]
    return any(name_suggests("tool_name", syntax.word(one)) for one in (node, *map(_field_read, given)))


def _field_read(value: ir.Node) -> ir.Node:
    """The key of `call.get("name")`, or else the value itself."""
    return value.items[0].value if isinstance(value, ir.Call) and syntax.looked_up(value) else value
