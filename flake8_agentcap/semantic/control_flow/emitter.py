"""The state of a graph under construction: where it has got to, which functions are open, and what is around."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.terms import Place, Term, Variable
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import BoundExpr


class Reader(NamedTuple):
    """A loop that goes through a generator."""

    element: Place
    lap: Callable[[], None]  # emits its body
    depth: int  # that of the region around `after`
    after: Node  # where it goes on when the generator ends


@dataclass(eq=False)
class Activation:
    """One run of a function."""

    frame: Frame
    key: Hashable  # the same each time that the graph is built
    caller: Activation | None = None
    result: Place | None = None
    end: Node = field(default_factory=Node)
    start: Node = field(default_factory=Node)  # after it has got its arguments
    aliases: dict[str, Place] = field(default_factory=dict)  # the parameters that stand for a caller's place
    is_unpacked: bool = False  # the caller takes its result apart by position
    reader: Reader | None = None

    def place(self, name: str) -> Place:
        """That of one of its variables, or the caller's that a parameter stands for."""
        return self.aliases.get(name) or Place(Variable(name, self.key))

    def chain(self) -> Iterator[Activation]:
        current: Activation | None = self
        while current is not None:
            yield current
            current = current.caller


@dataclass(eq=False)
class Region:
    """Something that a jump or an error passes on its way out: a loop, a function, a `try`."""

    owner: ir.Node | Activation
    after: Node | None = None  # where `break` or `return` leads
    again: Node | None = None  # where `continue` leads
    handlers: list[tuple[ir.Handler, Node]] = field(default_factory=list)
    cleanup: Callable[[], None] | None = None  # emits its `finally`
    landings: dict[Node, Node] = field(default_factory=dict)  # a copy of that for each place to go on to


class Emitter:
    def __init__(self, frame: Frame) -> None:
        self.entry = Node()
        self.end: Node | None = self.entry  # None where no way leads
        self.exit, self.error = Node(Kind.EXIT), Node(Kind.ERROR)
        self.active = Activation(frame, frame.scope, end=self.exit)
        self.regions: list[Region] = [Region(self.active, self.exit)]
        self.size = 0
        self.keys: dict[Place, set[Hashable]] = {}  # each collection's subscripts: a constant, a place, or else a node
        self.ends: dict[Place, BoundExpr] = {}  # of the ranges that are gone through
        self.readers: dict[Place, Reader] = {}  # by the result that each is waiting for

    @property
    def frame(self) -> Frame:
        return self.active.frame

    def bound(self, node: ir.Node) -> BoundExpr:
        return BoundExpr(node, self.frame)

    def emit(self, node: Node) -> Node:
        if self.end is not None:
            self.end.next.append(node)
            self.end, self.size = node, self.size + 1
        return node

    def goto(self, target: Node) -> None:
        self.emit(target)
        self.end = None

    def resume(self, label: Node) -> None:
        """Goes on from the label, which the way so far also falls into."""
        self.emit(label)
        self.end = label

    def store(self, place: Place, term: Term, at: ir.Node | None = None, note: str = "") -> None:
        self.emit(Node(Kind.STORE, None if at is None else self.bound(at), term, place, note))

    def doubt(self, why: str, at: ir.Node | None = None) -> None:
        self.emit(Node(Kind.DOUBT, None if at is None else self.bound(at), note=why))

    def either(self, *ways: Callable[[], object], note: str = "") -> None:
        """Any one of the ways is taken."""
        if self.end is None:
            return
        choice, after = self.emit(Node(Kind.CHOICE, note=note)), Node()
        for way in ways:
            self.end = choice
            self.emit(Node())
            way()
            self.goto(after)
        self.end = after

    def temporary(self, node: ir.Node) -> Place:
        return Place(Variable("", (self.active.key, node)))

    @contextmanager
    def within(self, region: Region) -> Iterator[None]:
        self.regions.append(region)
        yield
        self.regions.pop()

    @contextmanager
    def running(self, activation: Activation) -> Iterator[None]:
        outer, self.active = self.active, activation
        yield
        self.active = outer

    def leave(self, depth: int, target: Node) -> None:
        """Goes to a target in the region at that depth, through each `finally` on the way."""
        if self.end is None:
            return
        regions = self.regions
        for index in range(len(regions) - 1, depth, -1):
            region = regions[index]
            if region.cleanup is not None:
                if target in region.landings:
                    self.goto(region.landings[target])
                    break
                region.landings[target] = self.emit(Node())
                self.regions = regions[:index]
                region.cleanup()
        self.regions = regions
        self.goto(target)

    def depth_of(self, owner: ir.Node | Activation) -> int:
        """-1 for a loop around the code under study."""
        return next((index for index in range(len(self.regions) - 1, -1, -1) if self.regions[index].owner is owner), -1)

    def catchers(self) -> Iterator[tuple[int, ir.Handler, Node]]:
        """The handlers that an error here would meet, in order."""
        for depth in range(len(self.regions) - 1, -1, -1):
            yield from ((depth, handler, label) for handler, label in self.regions[depth].handlers)


def caught_names(handler: ir.Handler) -> list[str]:
    kinds = (part for kind in handler.types for part in (kind.items if isinstance(kind, ir.ListOf) else [kind]))
    return [syntax.last_name(kind.value if isinstance(kind, ir.Item) else kind) for kind in kinds]


def catches_all(handler: ir.Handler) -> bool:
    return not handler.types or not {"Exception", "BaseException"}.isdisjoint(caught_names(handler))
