"""Cycles in a directed graph."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

N = TypeVar("N", bound=Hashable)


def successors_in(edges: Iterable[tuple[N, N]]) -> dict[N, list[N]]:
    found: dict[N, dict[N, None]] = {}
    for source, target in edges:
        found.setdefault(source, {})[target] = None
        found.setdefault(target, {})
    return {source: list(targets) for source, targets in found.items()}


def reachable(edges: Iterable[tuple[N, N]], start: N) -> set[N]:
    """What one or more edges lead to."""
    successors = successors_in(edges)
    found: set[N] = set()
    pending = [start]
    while pending:
        new = [target for target in successors.get(pending.pop(), ()) if target not in found]
        found.update(new)
        pending += new
    return found


def components(edges: Iterable[tuple[N, N]]) -> list[list[N]]:
    """The strongly connected components that hold a cycle, each with its nodes in the order of the edges."""
    successors = successors_in(edges)
    rank = {node: index for index, node in enumerate(successors)}
    found = (part for part in condensed(successors, successors.__getitem__) if is_cycle(part, successors.__getitem__))
    return sorted((sorted(part, key=rank.__getitem__) for part in found), key=lambda part: rank[part[0]])


def is_cycle(component: list[N], successors: Callable[[N], Iterable[N]]) -> bool:
    return len(component) > 1 or component[0] in successors(component[0])


def condensed(nodes: Iterable[N], successors: Callable[[N], Iterable[N]]) -> list[list[N]]:
    """All strongly connected components, each after those that it leads to. This is Tarjan's algorithm."""
    low: dict[N, int] = {}
    done: set[N] = set()
    open_nodes: list[N] = []
    found = []
    for root in (node for node in nodes if node not in low):
        stack = [(root, iter(successors(root)), len(open_nodes))]
        low[root] = len(open_nodes)
        open_nodes.append(root)
        while stack:
            node, ahead, position = stack[-1]
            for target in ahead:
                if target not in low:
                    low[target] = len(open_nodes)
                    stack.append((target, iter(successors(target)), len(open_nodes)))
                    open_nodes.append(target)
                    break
                if target not in done:
                    low[node] = min(low[node], low[target])
            else:
                stack.pop()
                if low[node] == position:
                    found.append(open_nodes[position:])
                    done.update(open_nodes[position:])
                    del open_nodes[position:]
                else:
                    low[stack[-1][0]] = min(low[stack[-1][0]], low[node])
    return found


def shortest_cycle(start: N, successors: Callable[[N], Iterable[N]]) -> list[N]:
    """From the node back to it, without that last step. Empty if there is none."""
    came_from: dict[N, N] = {}
    pending = [start]
    for node in pending:
        for target in successors(node):
            if target == start:
                path = [node]
                while path[-1] != start:
                    path.append(came_from[path[-1]])
                return path[::-1]
            if target not in came_from:
                came_from[target] = node
                pending.append(target)
    return []
