"""Whether a deadline is compared with the clock that it was made from. Another may never reach it."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds.copies import Copies
from flake8_agentcap.semantic import roles, syntax
from flake8_agentcap.semantic.control_flow.graph import Node
from flake8_agentcap.semantic.control_flow.terms import Computed, Read
from flake8_agentcap.semantic.inference import calls, classes, expressions
from flake8_agentcap.semantic.inference.context import Frame

_MAX_COPIES = 3


def are_mixed(copies: Copies, test: Node) -> bool:
    given = (part.expr for part in copies.expanded(test.term, test) if isinstance(part, Read | Computed) and part.expr)
    made = (one for node, frame in given for one in _calls_behind(node, frame, _MAX_COPIES))
    return len({calls.has_trait(*one, "monotonic") for one in made if roles.role_of(*one) == "clock"}) > 1


def _calls_behind(node: ir.Node, frame: Frame, depth: int) -> Iterator[tuple[ir.Call, Frame]]:
    for part in ir.walk(node):
        if isinstance(part, ir.Call):
            yield part, frame
        elif name := syntax.dotted(part):
            made = (one.invocation for one in classes.externals(expressions.evaluate(part, frame)))
            yield from ((one.call, one.frame) for one in made if one is not None)
            for event in frame.scope.index.events.get(name, ()) if depth else ():
                yield from _calls_behind(event.value, frame, depth - 1) if event.rebinds and event.value else ()
