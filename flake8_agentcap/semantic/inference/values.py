"""What an expression may hold. Values never change: a mutation wraps the value that it applies to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from flake8_agentcap import ir

if TYPE_CHECKING:
    from flake8_agentcap.semantic.inference.context import Frame
    from flake8_agentcap.semantic.scopes import Scope
    from flake8_agentcap.verdict import Place

MAX_ALTERNATIVES = 48


class BoundExpr(NamedTuple):
    """An expression in its context, not yet evaluated."""

    node: ir.Node
    frame: Frame

    @property
    def place(self) -> Place:
        return self.frame.scope.place(self.node)


class Invocation(NamedTuple):
    """A call's arguments. `preset` holds those that a `partial` fixed earlier, after the function itself."""

    call: ir.Call
    frame: Frame
    preset: Invocation | None = None

    @property
    def expr(self) -> BoundExpr:
        return BoundExpr(self.call, self.frame)


class Definition(NamedTuple):
    """A function or class that others call, and the scope that holds it."""

    node: ir.Function | ir.Class
    scope: Scope


@dataclass(eq=False, slots=True)
class Value:
    pass


@dataclass(eq=False, slots=True)
class Const(Value):
    value: ir.Constant
    origin: BoundExpr | None = None


@dataclass(eq=False, slots=True)
class Unknown(Value):
    reason: str
    needs: Definition | None = None  # whose callers would tell
    declared: frozenset[str] = frozenset()  # the names in its annotation
    is_set: bool = False  # it is not null, as where `??` keeps it
    default: BoundExpr | Value | None = None  # of the parameter or the field that it is

    def part(self) -> Unknown:
        """A member or a result of it, which has another type."""
        return Unknown(self.reason, self.needs) if self.declared or self.is_set or self.default else self


@dataclass(eq=False, slots=True)
class Union(Value):
    options: tuple[Value, ...]
    stored: dict[str, Value] = field(default_factory=dict, repr=False)


@dataclass(eq=False, slots=True)
class External(Value):
    """Something from outside the project, named by how it was reached: `openai.OpenAI().chat`."""

    name: str
    parent: External | None = None  # what it is a member of; for a call's result, what the callee was a member of
    owner: Value | None = None  # the parent with all that the program did to it
    invocation: Invocation | None = None
    discarded: Value | None = None  # the other side of an `and` or `or` that yielded this
    imported: tuple[str, str] | None = None  # for a JavaScript module: the file that imports it, and the specifier
    is_set: bool = False  # as for `Unknown`


@dataclass(eq=False, slots=True)
class Mapping(Value):
    record: ir.Record
    frame: Frame
    stored: dict[str, Value] = field(default_factory=dict, repr=False)


@dataclass(eq=False, slots=True)
class Keywords(Value):
    """A call's keyword arguments as a dict: `dict(a=1)`, `**kwargs`."""

    invocation: Invocation
    taken: frozenset[str] = frozenset()


@dataclass(eq=False, slots=True)
class Items(Value):
    """A list. Unless `exact`, it may hold more than these, and positions say nothing."""

    items: tuple[BoundExpr | Value, ...]
    exact: bool = True
    origin: BoundExpr | None = None


@dataclass(eq=False, slots=True)
class Closure(Value):
    scope: Scope
    outer: Frame
    receiver: Value | None = None


@dataclass(eq=False, slots=True)
class ClassValue(Value):
    node: ir.Class
    frame: Frame
    lineage: tuple[list[ClassValue], list[External]] | None = field(default=None, repr=False)


@dataclass(eq=False, slots=True)
class Instance(Value):
    """An object of a project's class. With no invocation it is any such object."""

    kind: ClassValue
    invocation: Invocation | None
    fields: dict[str, Value] = field(default_factory=dict, repr=False)
    frames: dict[Scope, Frame] = field(default_factory=dict, repr=False)


@dataclass(eq=False, slots=True)
class Super(Value):
    receiver: Value
    after: ir.Class


@dataclass(eq=False, slots=True)
class ModuleValue(Value):
    path: str
    name: str  # as it was imported
    importer: Frame


@dataclass(eq=False, slots=True)
class Partial(Value):
    callee: Value
    invocation: Invocation


@dataclass(eq=False, slots=True)
class Combined(Value):
    """`left | right` or `left & right` on objects whose meaning only their framework knows."""

    operator: str
    left: Value
    right: Value


@dataclass(eq=False, slots=True)
class Changed(Value):
    base: Value
    unchanged: Value = field(init=False, repr=False)  # the first base that is no `Changed`
    stored: dict[str, Value] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.unchanged = self.base.unchanged if isinstance(self.base, Changed) else self.base
        self.stored = {}


@dataclass(eq=False, slots=True)
class Updated(Changed):
    """`base` after a store of `value` at `key`; with no key, after taking in all of `value`'s entries."""

    key: str | None
    value: BoundExpr | Value


@dataclass(eq=False, slots=True)
class Called(Changed):
    method: str
    invocation: Invocation


@dataclass(eq=False, slots=True)
class Passed(Changed):
    """`base` after a function was handed it."""

    invocation: Invocation
    item: ir.Item
    result: Value | None = None


ABSENT = Value()  # an argument or entry that is not there
NOTHING = Value()  # no value: the path raises, or the variable is not yet bound


def union(values: Iterable[Value]) -> Value:
    given = [value for value in values if value is not NOTHING]
    if len(given) == 1 or (len(given) == 2 and given[0] is given[1]):
        return given[0]
    options: dict[object, Any] = {}
    for value in given:
        for option in value.options if type(value) is Union else (value,):
            # One unknown says as much as many, unless they wait for different callers.
            if type(option) is not Unknown:
                options[option] = option
            elif (known := options.setdefault(key := option.needs and option.needs.node, option)) is not option:
                options[key] = replace(known, is_set=False) if known.is_set and not option.is_set else known
    if len(options) > MAX_ALTERNATIVES:
        return Unknown("it has too many possible values")
    if len(options) == 1:
        only: Value = next(iter(options.values()))
        return only
    return Union(tuple(options.values())) if options else NOTHING


def options(value: Value) -> tuple[Value, ...]:
    """The values that a union joins, each with its mutations."""
    return value.options if isinstance(value, Union) else () if value is NOTHING else (value,)


def layers(value: Value) -> Iterator[Value]:
    """Every mutation of the value and every object under them, newest first."""
    stack, seen = [value], set()
    while stack:
        layer = stack.pop()
        if id(layer) in seen or layer is NOTHING:
            continue
        seen.add(id(layer))
        if isinstance(layer, Union):
            stack.extend(reversed(layer.options))
            continue
        yield layer
        if isinstance(layer, Changed):
            stack.append(layer.base)


def roots(value: Value) -> list[Value]:
    """The objects that the value may be, without their mutations."""
    if isinstance(value, Changed):
        value = value.unchanged
    if not isinstance(value, Union):
        return [] if value is NOTHING else [value]
    return [layer for layer in layers(value) if not isinstance(layer, Changed)]


def sole(value: Value) -> Value | None:
    """The one object that the value is, if it is not None."""
    found = [root for root in roots(value) if not is_null(root)]
    return found[0] if len(found) == 1 else None


def is_null(value: Value) -> bool:
    return isinstance(value, Const) and (value.value is None or value.value is ir.UNDEFINED)


def is_missing(value: Value) -> bool:
    return all(option is ABSENT or is_null(option) for option in options(value))


def number(value: Value) -> float | None:
    if isinstance(value, Const) and isinstance(value.value, int | float) and not isinstance(value.value, bool):
        return value.value
    return None


def text(value: Value) -> str | None:
    return value.value if isinstance(value, Const) and isinstance(value.value, str) else None


def otherwise(value: Value, fallback: Value) -> Value:
    """The value, with the fallback wherever it is absent."""
    if not isinstance(value, Union):
        return fallback if value is ABSENT else value
    return union(fallback if option is ABSENT else option for option in options(value))


def may_be_absent(value: Value) -> bool:
    return value is ABSENT or (isinstance(value, Union) and ABSENT in value.options)


def origin(value: Value) -> BoundExpr | None:
    """Where the value was written."""
    root = next(iter(roots(value)), None)
    if isinstance(root, Const | Items):
        return root.origin
    if isinstance(root, Mapping):
        return BoundExpr(root.record, root.frame)
    if isinstance(root, Closure):
        return BoundExpr(root.scope.function, root.outer)
    if isinstance(root, External | Keywords | Instance) and root.invocation is not None:
        return root.invocation.expr
    return None
