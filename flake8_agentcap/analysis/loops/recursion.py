"""Functions that ask a model and lead back to themselves: directly, through others, or as a run's callback."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain

from flake8_agentcap import ir
from flake8_agentcap.analysis.asks import Ask, ask_at, main_of
from flake8_agentcap.analysis.bounds import receivers
from flake8_agentcap.analysis.bounds.cycle import GUESS, RETURNS
from flake8_agentcap.analysis.bounds.engine import TOO_MUCH
from flake8_agentcap.analysis.bounds.inlining import Interest
from flake8_agentcap.analysis.loops.builder import HandWritten
from flake8_agentcap.analysis.loops.delegation import is_set_up_anew
from flake8_agentcap.analysis.loops.descent import descends
from flake8_agentcap.analysis.loops.hand_loop import HandLoop, judged
from flake8_agentcap.analysis.loops.rings import Ring, is_from_a_table, rings, runs_callback
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.call_graph import Edge
from flake8_agentcap.semantic.control_flow.emitter import Activation, Region
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.terms import Computed, Constant, Origin, Place, Read, Term, Variable
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.verdict import Bound

_MAX_FUNCTIONS, _MAX_CALLS = 12, 18
_SCHEDULED = Place(Variable("#scheduled", None))


class _Recursion(HandWritten):
    def __init__(self, ring: Ring, frame: Frame, interest: Interest | None) -> None:
        super().__init__(frame, interest)
        self._ring, self._top = ring, self.active
        self._head = self._top.start = Node(Kind.HEAD)

    def build(self) -> None:
        self.resume(self._head)
        self.store(_SCHEDULED, Constant(False))
        with self.within(Region(self.frame.scope.function, cleanup=self._run_scheduled)):
            self.block(self.frame.scope.body.statements)
        self._run_scheduled()
        self.goto(self.exit)

    def _run_scheduled(self) -> None:
        if all(edge.site.kind == "call" for edges in self._ring.edges.values() for edge in edges):
            return
        self.goto(Node(Kind.TEST, None, Read(_SCHEDULED), next=[self._head, rest := Node()]))
        self.end = rest

    def must_inline(self, callee: Scope) -> bool:
        return callee in self._ring.members

    def ask_at(self, call: ir.Call) -> Ask | None:
        is_only_recursive = any(edge.site.kind == "call" for edge in self._ring.edges.get(call, ()))
        return None if is_only_recursive else super().ask_at(call)

    def call(self, call: ir.Call, into: Place | None) -> Term | None:
        edges = self._ring.edges.get(call, [])
        called = {edge.callee for edge in edges if edge.site.kind == "call"}
        if running := [one for one in self.active.chain() if one.frame.scope in called]:
            self._again(call, running[-1])
            return Computed(Origin.MODEL)
        if taken := [edge.callee for edge in edges if is_from_a_table(edge)]:
            result, frames = into or self.temporary(call), map(self.frame.context.frame, taken)
            others = partial(self.store, result, Computed(Origin.OWN), call)
            self.either(*(partial(self.enter, callee, call, result) for callee in frames), others)
            return None if into else Read(result)
        handed = [edge for edge in edges if edge.site.kind != "call"]
        if not handed:
            return super().call(call, into)
        is_option = any(edge.site.kind == "option" for edge in handed)
        receiver = [call.callee.owner] if isinstance(call.callee, ir.Member) else []
        for given in (*receiver, *(item.value for item in call.items if not is_option)):
            self.term(given)  # it may ask, as in `ask().then(…)`
        if is_option and (ask := super().ask_at(call)) is not None:
            self.ask(call, ask, ())
        if is_option and self._hands_on_a_count(call):
            self.doubt("the run may hand its depth on to the tool", call)
        for edge in handed:
            self.either(partial(self._called_back, edge), lambda: None)
        return Computed(Origin.MODEL)

    def _hands_on_a_count(self, call: ir.Call) -> bool:
        """As `{ configurable: { depth: depth + 1 } }` does, where the function tests `depth`."""
        counts = {syntax.dotted(moved) for moved in map(syntax.stepped, ir.walk(*call.items)) if moved} - {""}
        tests = (one for one in self.frame.scope.nodes if getattr(one, "operator", "") in syntax.ORDERINGS)
        is_an_option = any(isinstance(item.value, ir.Record) or item.name for item in call.items)
        return is_an_option and any(syntax.mentions(test, counts) for test in tests)

    def _again(self, given: ir.Call | None, running: Activation) -> None:
        """One way starts the function anew; the other goes on after that has returned."""

        def start() -> None:
            if given is not None:
                if descends(given, self.frame.scope, running.frame.scope):
                    self.doubt("it goes down a structure whose size the source does not show", given)
                self.pass_arguments(given, running, copies=True)
                receiver = running.frame.scope.function.receiver
                if receiver and receivers.is_on_a_new_object(given, self.frame, None, running.frame):
                    # It may be handed the old one's count.
                    self.store(running.place(receiver), Computed(Origin.OWN), given, GUESS)
            self.goto(running.start)

        def returned() -> None:
            self.emit(Node(Kind.MARK, note=RETURNS))
            self.either(asked_within, lambda: None)

        def asked_within() -> None:
            """On a way that does not go round, and so is on no cycle of this graph."""
            self.doubt("the calls that return may ask the model again and again")
            self.emit(Node(Kind.ASK, note=RETURNS))

        self.either(start, returned)

    def _called_back(self, edge: Edge) -> None:
        callee = self.frame.context.frame(edge.callee)
        if edge.site.kind == "callback" and not runs_callback(edge.site.call, self.frame):
            self.doubt("it is started again by an event that the source does not show", edge.site.call)
        is_head = edge.callee is self._ring.head
        home = self._top.key if is_head else (hash(self.active.key), None, edge.callee)
        for parameter in edge.callee.function.parameters:
            self.store(Place(Variable(parameter.name, home)), Computed(Origin.MODEL))
        if is_head and _runs_later(edge):
            second = Node(Kind.MARK, note=RETURNS, next=[first := Node()])  # each one runs, so the calls branch out
            self.goto(Node(Kind.TEST, None, Read(_SCHEDULED), next=[second, first]))
            self.end = first
            self.store(_SCHEDULED, Constant(True))
        elif is_head:
            self._again(None, self._top)
        elif self.can_inline([edge.callee]):
            self.enter(callee, None, None)


def _runs_later(edge: Edge) -> bool:
    """JavaScript finishes a function before it starts the callback of a call that is not awaited."""
    call = edge.site.call
    return edge.site.scope.module.exports is not None and getattr(call.parent, "operator", "") != "await"


def recursions(program: Program) -> Iterator[HandLoop]:
    if program.outside and program.selects and not program.index.frameworks(program.path):
        return
    for ring in rings(program):
        sites = [edge.site for edge in ring.closing if edge.site.scope.path == program.path]
        if not sites or (ask := _ask_of(program, ring)) is None:
            continue
        is_large = len(ring.members) > _MAX_FUNCTIONS or len(ring.edges) > _MAX_CALLS
        found = HandLoop(sites[0].call, sites[0].scope, "recursion", ask, Bound.UNPROVEN, TOO_MUCH)
        if not ring.is_certain:
            found = found._replace(detail="it may start itself again through a table of tools")
        elif not is_large:
            found = judged(program, found, partial(_Recursion, ring), ring.head)
        if found.bound is Bound.NONE and is_set_up_anew(program, [*chain.from_iterable(ring.edges.values())]):
            found = found._replace(
                bound=Bound.UNPROVEN, detail="the inner run has other tools or settings", excess=None
            )
        yield from (found._replace(node=site.call, scope=site.scope) for site in sites)


def _ask_of(program: Program, ring: Ring) -> Ask | None:
    """A call in the ring that asks the model otherwise than by going round."""
    inner = {call for call, edges in ring.edges.items() if any(edge.site.kind != "option" for edge in edges)}
    scopes = sorted(ring.members, key=lambda scope: (scope is not ring.head, scope.path, scope.function.line))
    asks = [
        ask for scope in scopes for call in scope.index.calls if call not in inner and (ask := ask_at(program, call))
    ]
    return main_of(asks) if asks else None
