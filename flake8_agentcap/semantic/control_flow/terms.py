"""What a control-flow graph stores and tests: expressions with no effects, over the places where values are kept."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.semantic.inference.values import BoundExpr

SIZE = "#size"  # the last key of a collection's length
ANY = "#any"  # the key of an element that is not named
CLASS = "#class"  # the key of an object's class


class Variable(NamedTuple):
    name: str
    home: Hashable  # its scope; for an inlined function's, the calls that lead there


class Place(NamedTuple):
    """A variable, or something reached from one by keys."""

    root: Variable
    path: tuple[str, ...] = ()

    def at(self, *keys: str) -> Place:
        return Place(self.root, self.path + keys)

    def holds(self, other: Place) -> bool:
        """Whether the other is this place, or lies within it."""
        return self.root == other.root and other.path[: len(self.path)] == self.path

    def overlaps(self, other: Place) -> bool:
        return self.holds(other) or other.holds(self)

    @property
    def name(self) -> str:
        """Its last name."""
        return next((key for key in reversed(self.path) if not key.startswith("#")), self.root.name)

    @property
    def is_size(self) -> bool:
        return self.path[-1:] == (SIZE,)

    def __str__(self) -> str:
        keys = (key for key in self.path if key not in (SIZE, ANY, CLASS))
        return ".".join(filter(None, (self.root.name.partition("#")[0], *keys)))


class Truth(Enum):
    """A value of which only this is known."""

    TRUE = auto()
    FALSE = auto()
    EMPTY = auto()  # a collection with nothing in it
    OBJECT = auto()  # not null, though it may be empty

    __hash__ = object.__hash__  # `Enum` hashes the name, in Python


class Origin(Enum):
    """Where a computed value comes from, besides its operands."""

    PURE = auto()  # nowhere
    MODEL = auto()
    OWN = auto()  # what the program's own work leaves: a file, an object's state
    METHOD = auto()  # the model if that gave the first operand, the receiver; else outside
    FUNCTION = auto()  # the model if that gave any operand; else outside
    OUTSIDE = auto()
    CLOCK = auto()
    PERSON = auto()

    __hash__ = object.__hash__  # `Enum` hashes the name, in Python


@dataclass(frozen=True, slots=True)
class Constant:
    value: object  # an `ir.Constant`, or a `Truth`


@dataclass(frozen=True, slots=True)
class Read:
    place: Place
    expr: BoundExpr | None = None  # for the evaluator, where the graph itself stores nothing there


@dataclass(frozen=True, slots=True)
class Operation:
    operator: str
    operands: tuple[Term, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Computed:
    origin: Origin
    operands: tuple[Term, ...] = ()
    expr: BoundExpr | None = None
    truth: Truth | None = None


Term = Constant | Read | Operation | Computed
UNKNOWN = Computed(Origin.PURE)


def parts(term: Term) -> Iterator[Term]:
    yield term
    if isinstance(term, Operation | Computed):
        for operand in term.operands:
            yield from parts(operand)


def places(term: Term | None) -> list[Place]:
    return [] if term is None else [part.place for part in parts(term) if isinstance(part, Read)]


def element_in(term: Term) -> Read | None:
    """A subscript is computed from its key as well as from the element."""
    is_one = isinstance(term, Computed) and term.expr is not None and isinstance(term.expr.node, ir.Member)
    element = term.operands[0] if is_one and isinstance(term, Computed) and len(term.operands) == 2 else None
    return element if isinstance(element, Read) and element.place.path[-1:] == (ANY,) else None


def number(term: Term) -> float | None:
    is_number = isinstance(term, Constant) and type(term.value) in (int, float)
    return term.value if is_number else None  # type: ignore[return-value,union-attr]
