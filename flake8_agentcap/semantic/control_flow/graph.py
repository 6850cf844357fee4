"""The nodes of a control-flow graph, and how to cut one down to what matters."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from flake8_agentcap.semantic.control_flow.terms import SIZE, UNKNOWN, Place, Read, Term, Variable, places
from flake8_agentcap.semantic.inference.values import BoundExpr

_MAX_PATH = 4  # `node = node.next` would make ever longer ones


class Kind(Enum):
    JOIN = auto()  # does nothing
    STORE = auto()  # puts `term` in `place`
    TEST = auto()  # goes to its first successor if `term` is true, else to its second
    CHOICE = auto()  # goes to any successor: another element, an error, one of several callees
    EXIT = auto()  # the function or the process ends
    ERROR = auto()  # the same, by an error that nothing here catches
    HEAD = auto()  # an iteration of the cycle under study starts
    ASK = auto()  # a model is called, with the operands of `term`
    WAIT = auto()  # for a person or for new work; on a queue, that is `place`
    DOUBT = auto()  # the source does not show that the way leads on from here; `note` says why
    MARK = auto()  # a spot that the analysis wants to find again, by `note` or `at`

    __hash__ = object.__hash__  # `Enum` hashes the name, in Python


@dataclass(eq=False, slots=True)
class Node:
    kind: Kind = Kind.JOIN
    at: BoundExpr | None = None
    term: Term = UNKNOWN
    place: Place | None = None
    note: str = ""
    next: list[Node] = field(default_factory=list, repr=False)


def reachable(starts: Iterable[Node], passes: Callable[[Node], bool] = lambda _: True) -> list[Node]:
    """In the order in which they are met. The search does not go on from a node that fails `passes`."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for successor in node.next if passes(node) else ():
            if successor not in seen:
                seen.add(successor)
                found.append(successor)
    return found


def sliced(entry: Node, matters: Callable[[Node], bool], is_label: Callable[[Node], bool] = lambda _: False) -> Node:
    """A copy with only the nodes that matter, the tests that choose among them, and the stores that those read.

    A label says something of one way out of a branch, and stays only if that branch does.
    """
    nodes = _post_order(entry)
    kept = {node for node in nodes if matters(node) or not node.next}
    stores: dict[Variable, list[Node]] = {}
    for node in nodes:
        if node.kind is Kind.STORE and node.place is not None:
            stores.setdefault(node.place.root, []).append(node)
    pending, needed = list(kept), set[Place]()
    while True:
        reads = [read for node in pending for read in _reads(node)]
        for read in (read for read in reads if read not in needed):
            needed.add(read)
            for store in (one for one in stores.get(read.root, ()) if _sets(one, read)):
                reads += copied_from(store, read) if store in kept else [*_reads(store), *copied_from(store, read)]
                kept.add(store)
        first, pending = _first_kept(nodes, kept)
        if not pending:
            break
    labels = {label: label for node in kept if len(node.next) > 1 for label in filter(is_label, node.next)}
    first |= labels
    copies = {node: Node(node.kind, node.at, node.term, node.place, node.note) for node in (*kept, *labels)}
    stuck = Node(Kind.ERROR)  # an endless loop that does nothing that matters
    for node, copy in copies.items():
        copy.next = [copies[first[successor]] if successor in first else stuck for successor in node.next]
    return copies[first[entry]] if entry in first else stuck


def _reads(node: Node) -> list[Place]:
    if node.kind in (Kind.WAIT, Kind.DOUBT):
        return [] if node.place is None else [node.place.at(SIZE)]
    return [] if node.kind is Kind.ASK else places(node.term)


def copied_from(store: Node, read: Place) -> list[Place]:
    """`b.turn`, where `a.turn` is read after `a = b`."""
    if not isinstance(store.term, Read) or store.place is None or len(read.path) > _MAX_PATH:
        return []
    return [store.term.place.at(*read.path[len(store.place.path) :])]


def _sets(store: Node, read: Place) -> bool:
    """A test of a list is also one of its size."""
    place = store.place
    return place is not None and (place.holds(read) or (place.is_size and place.path[:-1] == read.path))


def _first_kept(nodes: list[Node], kept: set[Node]) -> tuple[dict[Node, Node], list[Node]]:
    """The kept node that each one comes to first. A branch that chooses between two is kept too, and returned."""
    first = {node: node for node in kept}
    added: list[Node] = []
    is_changed = True
    while is_changed and not added:
        is_changed = False
        for node in (node for node in nodes if node not in kept):
            ahead = {first[successor] for successor in node.next if successor in first}
            if len(ahead) > 1:
                kept.add(node)
                added.append(node)
                first[node] = node
            elif ahead and first.get(node) is not (only := ahead.pop()):
                first[node], is_changed = only, True
    return first, added


def _post_order(entry: Node) -> list[Node]:
    found, seen, stack = [], {entry}, [(entry, iter(entry.next))]
    while stack:
        successors = stack[-1][1]
        if (successor := next((one for one in successors if one not in seen), None)) is None:
            found.append(stack.pop()[0])
        else:
            seen.add(successor)
            stack.append((successor, iter(successor.next)))
    return found
