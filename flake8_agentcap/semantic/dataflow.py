"""The one fixed-point solver."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

N = TypeVar("N", bound=Hashable)
F = TypeVar("F")
_MAX_VISITS = 200  # of one node: a monotone rule needs far fewer


def solve(
    nodes: Iterable[N], inputs: Callable[[N], Iterable[N]], rule: Callable[[N, dict[N, F]], F], start: F
) -> dict[N, F]:
    """A fact for each node, such that `rule` gives it again from the facts of the node's inputs.

    Forwards, a node's inputs are its predecessors; backwards, its successors; in a call graph, its callees.
    """
    facts = dict.fromkeys(nodes, start)
    users: dict[N, list[N]] = {node: [] for node in facts}
    for node in facts:
        for source in inputs(node):
            users.setdefault(source, []).append(node)
    pending, waiting = deque(facts), set(facts)
    budget = _MAX_VISITS * len(facts)
    while pending and (budget := budget - 1) >= 0:
        waiting.discard(node := pending.popleft())
        if (fact := rule(node, facts)) != facts[node]:
            facts[node] = fact
            pending += [user for user in users[node] if user not in waiting]
            waiting.update(users[node])
    return facts
