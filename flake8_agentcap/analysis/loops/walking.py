"""What happens on each path round a loop, and whether some counter or deadline holds on all of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import counting, measures, paths
from flake8_agentcap.analysis.asks import Ask
from flake8_agentcap.analysis.human_input import is_input, surely_waits
from flake8_agentcap.analysis.loops.terms import ALWAYS, Kind, Terms
from flake8_agentcap.analysis.paths import Facts, Paths
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls
from flake8_agentcap.semantic.inference.context import Frame

ASKED = "it asked the model"
FAILED = "asking the model failed"
WAITED = "it waited for outside input"
UNSURE = "something outside may end it"
DECIDED = "the model's answer decided its way"
CONDITIONAL = "something outside decided its way"


class Mark(NamedTuple):
    what: str  # "advanced", "reset" or "tested"
    counter: str


class LapWalker(paths.Walker):
    def __init__(
        self,
        nodes: Sequence[ir.Node],
        asks: Mapping[ir.Call, Ask],
        frame: Frame,
        loop: ir.Loop | None,
        steps: Mapping[str, int],
        answers: Sequence[str] = (),
    ) -> None:
        super().__init__(nodes)
        self.frame, self.loop, self.asks = frame, loop, asks
        self.terms = Terms(nodes, {*asks, *_about_a_run(nodes, asks)}, frame, steps, answers)
        tests = paths.tests_in(nodes)
        self.counters = {found.counter for found in map(self.terms.meaning, tests) if found.kind is Kind.COUNTER}
        deciding = (node for node in nodes if node is loop or (isinstance(node, ir.If) and _may_leave(node)))
        self._flags = {syntax.dotted(test) for test in paths.tests_in(deciding)}
        self._effect, self._is_gate = cache(self._effect_of), cache(self._decides_the_end)

    def on_step(self, node: ir.Node, facts: Facts) -> Facts | None:
        return facts | found if (found := self._effect(node)) else facts

    def _effect_of(self, node: ir.Node) -> Facts:
        if isinstance(node, ir.Assign) and (name := syntax.dotted(node.target)) in self.counters:
            if isinstance(node.parent, ir.Item):
                return paths.START  # a default in a pattern
            step = self.terms.step_of(node)
            is_reset = step != self.terms.steps[name] if step else not isinstance(node.value, ir.Call | ir.Operation)
            return frozenset({Mark("reset" if is_reset else "advanced", name)})
        if isinstance(node, ir.Operation) and node.operator == "yield" and isinstance(node.parent, ir.Assign):
            return frozenset({WAITED})
        if not isinstance(node, ir.Call):
            return paths.START
        found: set[object] = {ASKED} if node in self.asks else set()
        if isinstance(node.callee, ir.Member) and (owner := syntax.dotted(node.callee.owner)) in self.counters:
            found |= {Mark("advanced", owner)} if node.callee.name in measures.GROWS else set()
        if self._waits(node):
            found.add(WAITED)
        if self._may_enforce_a_limit(node) or (node in self.asks and self.asks[node].lasts):
            found.add(UNSURE)
        return frozenset(found)

    def _waits(self, call: ir.Call) -> bool:
        name = syntax.spelled(call.callee)
        if call not in self.asks and is_input(call.callee):
            return not (name_suggests("reads_stream", syntax.last_name(call.callee)) and self.terms.is_answer(call))
        callbacks = [self.frame.scope.index.inner[i.value] for i in call.items if isinstance(i.value, ir.Function)]
        handed = [item.value for item in call.items if isinstance(item.value, ir.Name | ir.Member)]
        if name_suggests("calls_argument", syntax.last_name(call.callee)) and any(map(is_input, handed)):
            return True
        entered = [] if name_suggests("inert", name) else calls.entered(call, self.frame)
        for frame in (*entered, *map(self.frame.inner, callbacks)):
            # A helper that also runs the model or its tools waits only if it does so on every call.
            is_mixed = call in self.asks or self.terms.is_answer(call)
            for below in counting.frames_below(frame, 0 if is_mixed else 1):
                for inner in below.scope.index.calls:
                    is_certain = not is_mixed or not any(isinstance(c, ir.If) for c, _ in syntax.guards(inner))
                    if is_certain and surely_waits(inner):
                        return True
        return False

    def _may_enforce_a_limit(self, call: ir.Call) -> bool:
        if name_suggests("enforces_limit", syntax.spelled(call.callee)):
            return True
        entered = [] if name_suggests("inert", syntax.spelled(call.callee)) else calls.entered(call, self.frame)
        for frame in (below for start in entered for below in counting.frames_below(start, 1)):
            for branch in (node for node in frame.scope.index.early_exits):
                raises = any(isinstance(node, ir.Raise) or syntax.ends_process(node) for node in ir.walk(branch))
                if (raises or call in self.asks) and any(
                    counting.is_lasting_limit(t, frame) for t in ir.walk(branch.test)
                ):
                    return True
        return False

    def on_test(self, test: ir.Node, truth: bool, site: ir.Node, facts: Facts) -> Facts | None:
        kind, expected, counter = self.terms.meaning(test)
        if kind is Kind.FIXED:
            return facts if expected in (None, truth) else None
        if kind is Kind.COUNTER:
            return facts | {Mark("tested", counter)} if truth == expected else facts
        if _shows_failed_request(test) == truth:
            return None
        if kind is Kind.OUTSIDE:
            return facts | {UNSURE if self._is_gate(site) else CONDITIONAL}
        return facts | {UNSURE if self._may_be_the_only_way(site, test, truth) else DECIDED}

    def _may_be_the_only_way(self, site: ir.Node, test: ir.Node, truth: bool) -> bool:
        """`if reply.tool_calls: turns += 1` counts every lap, if the loop ends on the same thing in other words."""
        if not isinstance(site, ir.If) or site.otherwise or truth or not _is_required(test, site):
            return False
        marks = (mark for node in ir.walk(*site.body) for mark in self._effect(node) if isinstance(mark, Mark))
        counters = [mark.counter for mark in marks if mark.what == "advanced"]
        is_own = not syntax.always_leaves(site.body, by_jump=True)
        return is_own and any(not name_suggests("failure_count", counter.rpartition(".")[2]) for counter in counters)

    def _decides_the_end(self, site: ir.Node) -> bool:
        """Whether an arm of the branch leaves, waits or counts without the model having a say."""
        if site is self.loop:
            return True
        if isinstance(site, ir.Loop):
            return False
        for node in ir.walk(*site.children()[1:]):
            if self.is_turning_point(node) and not _is_mere_error(node, site):
                around = [c for c, _ in syntax.guards(node) if c is not site and syntax.is_within(c, site)]
                tests = paths.tests_in(c for c in around if not isinstance(c, ir.Loop))
                is_model_led = any(self.terms.meaning(test).kind is Kind.MODEL for test in tests)
                if not is_model_led and not any(isinstance(outer, ir.Handler) for outer in syntax.ancestors(node)):
                    return True
        return False

    def is_turning_point(self, node: ir.Node) -> bool:
        if (
            isinstance(node, ir.Assign)
            and isinstance(node.value, ir.Literal)
            and syntax.dotted(node.target) in self._flags
        ):
            return True
        if isinstance(node, ir.Jump):
            return self.loop is not None and (node.target is self.loop or not syntax.is_within(node.target, self.loop))
        if isinstance(node, ir.Return | ir.Raise) or syntax.ends_process(node):
            return True
        return bool(self._effect(node) & {WAITED, UNSURE}) or any(isinstance(mark, Mark) for mark in self._effect(node))

    def on_catch(self, handler: ir.Handler, raiser: ir.Node, facts: Facts) -> Facts | None:
        if isinstance(raiser, ir.Raise):
            return facts
        names = paths.caught_names(handler) if not paths.catches_all(handler) else _names_in(handler)
        ask = self.asks.get(raiser) if isinstance(raiser, ir.Call) else None
        if ask is not None and ask.is_run and any(name_suggests("limit_error", name) for name in names):
            return facts | self._effect(raiser) | {DECIDED}
        is_transport = [name_suggests("transport_error", name) for name in names]
        if any(is_transport) if paths.catches_all(handler) else all(is_transport):
            return None
        if any(name in ("KeyboardInterrupt", "CancelledError", "EOFError") for name in names):
            return None
        if ask is None:
            return facts | {DECIDED} if ASKED in facts and self.terms.is_answer(raiser) else None
        own = self._effect(raiser)
        return facts | (own - {ASKED} | {FAILED} if paths.catches_all(handler) and not ask.is_run else own | {DECIDED})


def _about_a_run(nodes: Sequence[ir.Node], asks: Mapping[ir.Call, Ask]) -> list[ir.Call]:
    """Calls such as `graph.get_state()`, which tell how far the model has come."""
    runs = (call.callee for call, ask in asks.items() if ask.is_run and ask.expr.node is call)
    agents = {syntax.dotted(callee).rpartition(".")[0] for callee in runs} - {""}
    found = (node for node in nodes if isinstance(node, ir.Call))
    return [call for call in found if syntax.dotted(call.callee).rpartition(".")[0] in agents]


def _is_required(test: ir.Node, branch: ir.If) -> bool:
    """Whether it is the branch's test, or is joined to the rest of that by `and` alone."""
    while isinstance(test.parent, ir.Operation) and test.parent.operator == "and":
        test = test.parent
    return test is branch.test


def _may_leave(branch: ir.If) -> bool:
    return any(
        isinstance(node, ir.Jump | ir.Return | ir.Raise) or syntax.ends_process(node) for node in ir.walk(branch)
    )


def _is_mere_error(node: ir.Node, site: ir.Node) -> bool:
    """A `raise` on bad input, as against one that enforces a limit or a request to stop."""
    if not isinstance(node, ir.Raise):
        return False
    parts = [
        *ir.walk(site.children()[0], node),
        *(part for test in paths.tests_in(ir.walk(site)) for part in ir.walk(test)),
    ]
    names = [syntax.last_name(part) for part in parts]
    is_limit = any(map(counting.is_limit_test, parts)) or any(
        isinstance(part, ir.Call) for part in ir.walk(site.children()[0])
    )
    return not is_limit and not any(
        name_suggests("stop_request", name) or name_suggests("limit", name) for name in names
    )


def _shows_failed_request(test: ir.Node) -> bool | None:
    """The outcome with which a test of an HTTP status says that the request failed."""
    subject = test.children()[0] if isinstance(test, ir.Operation) else test
    if not isinstance(subject, ir.Member) or not name_suggests("http_status", subject.name or ""):
        return None
    if not isinstance(test, ir.Operation):
        return "error" in syntax.last_name(subject) if "status" not in syntax.last_name(subject) else None
    codes = [part.value for part in ir.walk(test) if isinstance(part, ir.Literal) and isinstance(part.value, int)]
    if not codes or codes[0] < 200:
        return None
    return (
        (test.operator in ("==", "in")) == (codes[0] >= 300)
        if test.operator not in syntax.ORDERINGS
        else test.operator[0] == ">"
    )


def _names_in(handler: ir.Handler) -> list[str]:
    """What a handler that catches everything looks at to tell errors apart."""
    parts = [part for test in paths.tests_in(ir.walk(*handler.body)) for part in ir.walk(test)]
    names = [syntax.word(part) for part in parts]
    return [name.replace(" ", "") for name in names]


def unbounded(laps: Paths) -> Paths:
    """The laps that can repeat for ever. A counter bounds those that advance and test it, unless another resets it."""
    while True:
        for counter in {mark.counter for lap in laps for mark in lap if isinstance(mark, Mark)}:
            needs = {Mark("tested", counter)} | (set() if counter == ALWAYS else {Mark("advanced", counter)})
            bounded = {lap for lap in laps if needs <= lap}
            if bounded and not any(Mark("reset", counter) in lap for lap in laps):
                laps = laps - bounded
                break
        else:
            return laps


def flaw(laps: Paths, counters: set[str]) -> str:
    """Why a counter that the loop tests does not bound these laps."""
    for counter in sorted(counters - {ALWAYS}):
        name = counter.partition("#")[0]
        if not any(Mark("tested", counter) in lap or Mark("advanced", counter) in lap for lap in laps):
            continue
        if any(Mark("reset", counter) in lap for lap in laps):
            return f"`{name}` is reset"
        if any(Mark("advanced", counter) not in lap for lap in laps):
            return f"some laps do not advance `{name}`"
        return f"some laps do not leave on `{name}`"
    return ""
