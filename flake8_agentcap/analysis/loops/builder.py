"""The graph of a cycle that is written by hand."""

from __future__ import annotations

from flake8_agentcap import ir
from flake8_agentcap.analysis.asks import Ask, ask_at
from flake8_agentcap.analysis.bounds.cycle import Asked, CycleBuilder
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.analysis.runs import signals
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import roles, summaries, syntax
from flake8_agentcap.semantic.control_flow.graph import Node
from flake8_agentcap.semantic.control_flow.terms import Computed, Origin, Place, Term
from flake8_agentcap.semantic.inference import classes, expressions, values


class HandWritten(CycleBuilder):
    """It knows the project's model calls, and the signals that a timer fires."""

    def ask_at(self, call: ir.Call) -> Ask | None:
        return ask_at(self.frame.context.program, call)

    def is_a_request(self, call: ir.Call) -> bool:
        return call in model_calls(self.program).calls

    def ask(self, call: ir.Call, ask: Asked, given: tuple[Term, ...]) -> None:
        for item in (part for part in ir.walk(*call.items) if isinstance(part, ir.Item)):
            if name_suggests("signal", item.name or "") and self._is_timed(item.value):
                self.raise_in_time(item.value, "a timed signal")
        if not roles.resolved(call, self.frame).functions:  # only the call graph knows what it runs
            callees = (
                edge.callee for edge in model_calls(self.program).edges.get(call, ()) if edge.site.kind == "call"
            )
            if self.interest is not None and any(summaries.may_always_wait(self.program, one) for one in callees):
                self.doubt(f"`{syntax.spelled(call)}` may wait for input", call)
        super().ask(call, ask, given)

    def assign(self, place: Place, node: ir.Node, at: ir.Node | None = None) -> None:
        if isinstance(awaited := syntax.without_await(node), ir.Name) and awaited is not node:
            made = (one.name for one in classes.externals(expressions.evaluate(awaited, self.frame)))
            if any(name.endswith((".Future()", ".create_future()")) for name in made):
                self.doubt(f"`{awaited.id}` may wait for input", awaited)
        super().assign(place, node, at)

    def branch(self, node: ir.Node, true: Node, false: Node) -> None:
        asked = syntax.callee_of(node)
        if isinstance(asked, ir.Member) and asked.name in ("aborted", "is_set") and self._is_timed(asked.owner):
            self.test(Computed(Origin.CLOCK), asked.owner, true, false, "a timed signal")
        else:
            super().branch(node, true, false)

    def _is_timed(self, signal: ir.Node) -> bool:
        value = expressions.evaluate(signal, self.frame)
        made = [root.parent or root for root in values.roots(value) if isinstance(root, values.External)]
        made += [root for root in values.roots(value) if isinstance(root, values.External)]
        for invocation in (root.invocation for root in made if root.invocation is not None):
            is_outer = self.around is not None and not syntax.is_within(invocation.call, self.around)
            is_here = invocation.frame.scope in self.scopes
            if is_here and not (is_outer and invocation.frame.scope is self.home.scope):
                return False
        return bool(made) and signals.is_timed(value)
