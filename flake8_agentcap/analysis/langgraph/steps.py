"""The function of one node or router."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.inference.values import Closure


class Step:
    def __init__(self, function: Closure, preset: int = 0) -> None:
        """`preset` is how many of its arguments a `partial` has fixed by position."""
        self.frame, self.scope = call_graph.frame_of(function), function.scope
        parameters = self.scope.function.parameters
        self.state = parameters[preset].name if len(parameters) > preset else ""

    @property
    def results(self) -> Iterator[ir.Node]:
        """What it may return; each arm of a conditional by itself."""
        pending = [found.value for found in self.scope.index.returns if found.value is not None]
        for node in pending:
            if isinstance(node, ir.Operation) and node.operator == "if":
                pending += node.operands[1:]
            else:
                yield node

    def keys(self, node: ir.Node) -> set[str]:
        """The fields of the state that the node reads, also by way of variables."""
        found, pending = set(), list(ir.walk(node))
        seen: set[str] = set()
        for part in pending:
            entry = (part.owner, part.name) if isinstance(part, ir.Member) else syntax.looked_up(part)
            if entry is not None and entry[1] and syntax.dotted(entry[0]) == self.state:
                found.add(entry[1])
            elif isinstance(part, ir.Name) and part.id not in seen:
                seen.add(part.id)
                pending += ir.walk(*filter(None, (event.value for event in self.scope.index.events.get(part.id, ()))))
        return found
