"""The tests that lead straight out of a cycle, and what they read."""

from __future__ import annotations

from flake8_agentcap.analysis.bounds.places import Places
from flake8_agentcap.semantic.control_flow.graph import Kind, Node, reachable
from flake8_agentcap.semantic.control_flow.terms import Origin, Place, places


def deciding(known: Places) -> set[Place]:
    """The counters and flags that they test, and those that these are made of."""
    tests = [node for node in known.nodes if node.kind is Kind.TEST and guards_an_exit(node)]
    pending = [place for test in tests if Origin.MODEL not in known.origins(test.term) for place in places(test.term)]
    found = set(pending)
    for place in pending:
        new = {read for store in known.stores(place) for read in places(store.term)} - found
        found |= new
        pending += new
    return found


def guards_an_exit(test: Node) -> bool:
    return leaves(test, 0) or leaves(test, 1)


def leaves(test: Node, index: int) -> bool:
    """Whether that side can end the cycle with no other iteration, and the other side need not."""

    def ahead(side: int) -> set[Kind]:
        return {node.kind for node in reachable([test.next[side]], lambda node: node.kind not in (Kind.HEAD, Kind.ASK))}

    own, other = ahead(index), ahead(1 - index)
    ends, goes_on = {Kind.EXIT, Kind.ERROR}, {Kind.HEAD, Kind.ASK}
    return bool(own & ends) and bool(other & goes_on) and (not own & goes_on or not other & ends)
