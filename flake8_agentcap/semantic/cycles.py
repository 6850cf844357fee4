"""Cycles in a directed graph."""

from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

N = TypeVar("N", bound=Hashable)


def _successors(edges: Iterable[tuple[N, N]]) -> dict[N, list[N]]:
    found: dict[N, dict[N, None]] = {}
    for source, target in edges:
        found.setdefault(source, {})[target] = None
        found.setdefault(target, {})
    return {source: list(targets) for source, targets in found.items()}


def reachable(edges: Iterable[tuple[N, N]], start: N) -> set[N]:
    """What one or more edges lead to."""
    return _reachable(_successors(edges), start)


def _reachable(successors: dict[N, list[N]], start: N) -> set[N]:
    found: set[N] = set()
    pending = [start]
    while pending:
        new = [target for target in successors.get(pending.pop(), ()) if target not in found]
        found.update(new)
        pending += new
    return found


def components(edges: Iterable[tuple[N, N]]) -> list[list[N]]:
    """The strongly connected components that hold a cycle."""
    pairs = list(edges)
    forward, backward = _successors(pairs), _successors((target, source) for source, target in pairs)
    found: list[list[N]] = []
    placed: set[N] = set()
    for node in forward:
        if node not in placed and node in (ahead := _reachable(forward, node)):
            members = ahead & _reachable(backward, node)
            found.append([member for member in forward if member in members])
            placed |= members
    return found


def simple_cycles(edges: Iterable[tuple[N, N]], budget: int) -> Iterator[list[N]]:
    """Each cycle once, as its nodes in order, until `budget` steps are spent."""
    successors = _successors(edges)
    rank = {node: index for index, node in enumerate(successors)}
    for start in successors:
        paths = [[start]]
        while paths and (budget := budget - 1) > 0:
            path = paths.pop()
            for target in successors[path[-1]]:
                if target == start:
                    yield path
                elif rank[target] > rank[start] and target not in path:
                    paths.append([*path, target])
