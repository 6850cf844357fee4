"""Whether a person's "no" keeps a call from running, judged on the control-flow graph of its function."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.bounds.cycle import CycleBuilder, built
from flake8_agentcap.analysis.bounds.places import Places
from flake8_agentcap.analysis.bounds.states import Explorer, TooManyStates, Vertex
from flake8_agentcap.analysis.tools import questions
from flake8_agentcap.analysis.tools.approvals import size_limit
from flake8_agentcap.analysis.tools.identity import Identity, is_tool_name
from flake8_agentcap.analysis.tools.sinks import Guard, strongest
from flake8_agentcap.analysis.tools.taint import Taint
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import call_graph, roles, syntax
from flake8_agentcap.semantic.control_flow.builder import Aliases
from flake8_agentcap.semantic.control_flow.emitter import Region
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.terms import ANY, Computed, Constant, Origin, Place, Read, Term
from flake8_agentcap.semantic.inference import arguments, calls, expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.scopes import Scope

_ACTS, _ASKS, _MAY_ASK, _PAUSES = "acts", "asks", "may ask", "may pause or raise"
_MAX_PREDICATE_NODES = 80
_ANSWER = Computed(Origin.PERSON)
_SEARCHES = frozenset({"search", "match", "test", "includes", "startswith", "startsWith", "any", "some"})


class Case(NamedTuple):
    """What the model asks for."""

    taint: Taint
    threshold: int | None  # how many records may go with nobody asked; None where even one use is too many
    tool: Identity = Identity()
    after: int = 0  # the place of the model's reply in the function: earlier questions are about something else
    is_dispatcher: bool = False  # it runs other tools too
    is_for_another: bool = False  # the call stands in a branch that names another tool


def approval_before(target: ir.Node, frame: Frame, case: Case) -> Guard | None:
    """None if this tool never gets as far as the target."""
    marks = (syntax.spelled(syntax.callee_of(mark)) for mark in frame.scope.function.decorators)
    if any(name_suggests("asks_person", mark) for mark in marks):
        return "approval"
    deciding = _deciding_in(frame.context.program, frame, case.taint)
    if not case.is_for_another and not any(case.after < order < target.order for order in deciding):
        return "none"
    places = Places(built(lambda _: _Way(target, frame, case), None))
    try:
        vertices = Explorer(places, counts=False).explore()
    except TooManyStates:
        return "unproven"
    acting = _leading_to(vertices, _ACTS)
    if not acting:
        return None if case.is_dispatcher else "approval" if _leading_to(vertices, _ASKS) else "limit"
    return strongest(*(guard for vertex in vertices for guard in _guards_at(vertex, acting, places, case)))


def _guards_at(question: Vertex, acting: set[Vertex], places: Places, case: Case) -> Iterator[Guard]:
    note = question.node.note
    if question.node.kind is not Kind.MARK or note not in (_ASKS, _MAY_ASK, _PAUSES):
        return
    if question not in acting:
        # The run is paused, and the tool called again with the answer.
        yield "approval" if note == _PAUSES and not case.is_dispatcher else "none"
    elif note == _PAUSES:
        yield "unproven"
    if question in acting or note != _PAUSES:
        ahead = [question]
        seen = set(ahead)
        for vertex in ahead:
            sides = {target in acting for _, target in vertex.next}
            if vertex.node.kind is Kind.TEST and len(sides) == 2 and Origin.PERSON in places.origins(vertex.node.term):
                yield "approval" if note == _ASKS else "unproven"
                return
            ahead += [target for _, target in vertex.next if target not in seen]
            seen.update(target for _, target in vertex.next)


def _leading_to(vertices: list[Vertex], note: str) -> set[Vertex]:
    before: dict[Vertex, list[Vertex]] = {}
    for vertex in vertices:
        for _, target in vertex.next:
            before.setdefault(target, []).append(vertex)
    pending = [vertex for vertex in vertices if vertex.node.note == note]
    found = set(pending)
    for vertex in pending:
        pending += [other for other in before.get(vertex, ()) if other not in found]
        found.update(before.get(vertex, ()))
    return found


@memoized
def _deciding_in(program: Program, frame: Frame, taint: Taint) -> list[int]:
    return [node.order for node in frame.scope.nodes if _may_decide(node, frame, taint)]


def _may_decide(node: ir.Node, frame: Frame, taint: Taint) -> bool:
    if questions.is_question(node, frame):
        return True
    if isinstance(node, ir.Function):
        return questions.may_ask(frame.inner(frame.scope.index.inner[node]))
    if not isinstance(node, ir.Call):
        return False
    return _is_unreadable(node, frame, taint) or any(map(questions.may_ask, call_graph.callees(node, frame)))


def _is_unreadable(call: ir.Call, frame: Frame, taint: Taint) -> bool:
    """A call out of sight that is shown the request, and so may pass judgement on it."""
    if roles.role_of(call, frame) not in ("outside", "may_stop", "may_wait") or not any(map(taint.of, call.items)):
        return False
    if name_suggests("judges", syntax.spelled(call.callee)):
        return True
    names = [target.name for target, _ in calls.targets(call, frame) if isinstance(target, values.External)]
    is_direct = all(name.rpartition("()")[2].count(".") <= 1 for name in names if "()" in name)  # no field of an object
    return bool(names) and is_direct and not any(map(frame.context.program.catalog.is_standard, names))


class _Way(CycleBuilder):
    """One pass through the function, with the helpers that may ask inlined, and what the tool decides filled in."""

    def __init__(self, target: ir.Node, frame: Frame, case: Case) -> None:
        super().__init__(frame, None)
        self._target, self._case, self._top = target, case, self.active
        self._holder = next((node for node in (target, *syntax.ancestors(target)) if isinstance(node, ir.Call)), target)
        self._given_the_name: set[tuple[Scope, str | None]] = set()  # parameters of the inlined helpers

    def _is_name(self, node: ir.Node) -> bool:
        return (self.frame.scope, syntax.dotted(node)) in self._given_the_name or is_tool_name(node, self.frame.scope)

    def enter(self, callee: Frame, call: ir.Call | None, result: Place | None, given: Aliases = None) -> None:
        if call is not None:
            named = (item for item in call.items if self._is_name(item.value))
            parameters = [arguments.parameter_for(item, call, callee.scope.function) for item in named]
            self._given_the_name.update((callee.scope, name) for name in parameters)
        super().enter(callee, call, result, given)

    def build(self) -> None:
        self.block(self.frame.scope.body.statements)
        self.goto(self.exit)

    def _act(self) -> None:
        self.emit(Node(Kind.MARK, note=_ACTS))
        self.goto(self.exit)

    def statement(self, node: ir.Node) -> None:
        is_own = self.active is self._top
        if is_own and node.order < self._case.after and not syntax.is_within(self._target, node):
            return
        if isinstance(node, ir.Raise) and questions.is_question(node, self.frame):
            self.emit(Node(Kind.MARK, note=_PAUSES))
        super().statement(node)
        if is_own and self._holder is node and not isinstance(node, ir.Call):
            self._act()

    def term(self, node: ir.Node) -> Term:
        if node is self._holder and not isinstance(node, ir.Call):
            self._act()
        return super().term(node)

    def loop(self, node: ir.Loop, head: Node | None = None) -> None:
        """A refusal that goes on to the next element has still stopped this one."""
        if self.active is not self._top or not syntax.is_within(self._target, node):
            super().loop(node, head)
            return
        if node.iterable is not None:
            self.assign(whole := self.temporary(node), node.iterable)
            self.test(Computed(Origin.PURE, (Read(whole),)), node.iterable, body := Node(), self.exit)
            self.end = body
            self.bind(node.target or node, whole.at(ANY))
        elif node.test is not None and syntax.is_within(self._target, node.test):
            self.term(node.test)
        with self.within(Region(node, self.exit, self.exit)):
            self.block(node.body)
        self.goto(self.exit)

    def must_inline(self, callee: Scope) -> bool:
        return len(list(self.active.chain())) < 4 and questions.may_ask(self.frame.context.frame(callee))

    def call(self, call: ir.Call, into: Place | None) -> Term | None:
        is_own = self.active is self._top
        if call is self._holder:
            for item in call.items:
                self.term(item.value)
            self._act()
            return Computed(Origin.PURE)
        if (known := self._decided(call)) is not None:
            return Constant(known)
        if is_own and (call.order < self._case.after or self._is_about_something_else(call)):
            return Computed(Origin.PURE)
        if questions.is_question(call, self.frame) or (is_own and _is_unreadable(call, self.frame, self._case.taint)):
            self._ask(call)
            return _ANSWER
        callees = call_graph.callees(call, self.frame)
        if any(questions.may_ask(callee) for callee in callees) and not (
            self.can_inline(callees) and self.must_inline(callees[0].scope)
        ):
            self.emit(Node(Kind.MARK, note=_MAY_ASK))
            return _ANSWER
        is_given_the_name = any(self._is_name(item.value) for item in call.items)
        if is_given_the_name and callees and all(map(_is_small, callees)) and self.can_inline(callees):
            self.either(*(partial(self.enter, callee, call, into or self.temporary(call)) for callee in callees))
            return None if into else Read(self.temporary(call))
        for inner in (self.frame.scope.index.inner[i.value] for i in call.items if isinstance(i.value, ir.Function)):
            if questions.may_ask(self.frame.inner(inner)):
                self.emit(Node(Kind.MARK, note=_ASKS))
                return _ANSWER
        return super().call(call, into)

    def _is_about_something_else(self, call: ir.Call) -> bool:
        """It is shown nothing of the reply, comes before the loop over the tool calls, and depends on neither."""
        taint, around = self._case.taint, syntax.guards(self._target)
        loops = [one for one, _ in around if isinstance(one, ir.Loop) and one.iterable and taint.of(one.iterable)]
        if not loops or syntax.is_within(call, loops[0]) or any(map(taint.of, call.items)):
            return False
        tests = [syntax.condition_of(one) for one, arm in syntax.guards(call) if (one, arm) not in around]
        return any(tests) and not any(taint.mentioned(test) for test in tests if test is not None)

    def _ask(self, call: ir.Call) -> None:
        is_sure = roles.role_of(call, self.frame) == "asks"
        is_named = questions.is_question(call, self.frame)
        is_unused = syntax.is_discarded(call) or (
            isinstance(syntax.consumer(call), ir.Return) and self.active is self._top
        )
        aborts = any(item.name == "abort" for item in call.items)
        if aborts or (is_unused and is_named and not (is_sure and syntax.is_discarded(call))):
            self.emit(Node(Kind.MARK, note=_PAUSES))
        else:
            self.emit(Node(Kind.MARK, note=_ASKS if is_named else _MAY_ASK))

    def act(self, call: ir.Call, role: str, given: tuple[Term, ...]) -> None:
        super().act(call, "outside" if role in roles.WAITS else role, given)

    def origin(self, role: str | None, usual: Origin) -> Origin:
        return Origin.PURE

    def store(self, place: Place, term: Term, at: ir.Node | None = None, note: str = "") -> None:
        """A helper that asks may hand its answer back inside something else."""
        if isinstance(term, Computed) and place == self.active.result and questions.may_ask(self.frame):
            term = Computed(Origin.PURE, (*term.operands, _ANSWER), term.expr, term.truth)
        super().store(place, term, at, note)

    def read(self, node: ir.Node, place: Place) -> Term:
        """A field that the tool declares, such as `tool.is_risky`."""
        declared = self._case.tool.fields.get(place.name) if place.path and place.name != "name" else None
        is_of_tool = isinstance(declared, values.Const) and isinstance(declared.value, bool)
        return (
            Constant(declared.value) if isinstance(declared, values.Const) and is_of_tool else super().read(node, place)
        )

    def branch(self, node: ir.Node, true: Node, false: Node) -> None:
        if (known := self._decided(syntax.without_await(node))) is None:
            super().branch(node, true, false)
        else:
            self.goto(true if known else false)

    def _decided(self, test: ir.Node) -> bool | None:
        """By the tool's name; or by the model, which takes the way round a question if it has the choice."""
        if (named := _names_tool(test, self.frame, self._case.tool.names, self._is_name)) is not None:
            return named
        taint, threshold = self._case.taint, self._case.threshold
        if threshold is not None and (size := size_limit(test, self.frame)) is not None and size[0] > threshold:
            return not size[1]
        if self.active is not self._top or self._case.is_dispatcher or not self._only_asks_if(test):
            return None
        if isinstance(test, ir.Name | ir.Member):
            is_flag = any(name_suggests("skips_approval", source.rpartition(".")[2]) for source in taint.of(test))
            return True if is_flag else None
        return False if _is_a_search(test, taint) and not self._is_negated(test) else None

    def _only_asks_if(self, test: ir.Node) -> bool:
        """Whether the action runs either way, or the test is of a flag."""
        branch = next((outer for outer in syntax.ancestors(test) if isinstance(outer, ir.If)), None)
        return branch is not None and not syntax.is_within(self._target, branch)

    def _is_negated(self, test: ir.Node) -> bool:
        return isinstance(test.parent, ir.Operation) and test.parent.operator == "not"


def _is_small(helper: Frame) -> bool:
    return len(helper.scope.nodes) < _MAX_PREDICATE_NODES and not helper.scope.index.loops


def _is_a_search(test: ir.Node, taint: Taint) -> bool:
    """For something on a deny list, in the model's text."""
    if isinstance(test, ir.Operation) and test.operator == "in":
        return bool(taint.of(test.operands[1]))
    return isinstance(test, ir.Call) and syntax.last_name(test.callee) in _SEARCHES and bool(taint.mentioned(test))


def _names_tool(test: ir.Node, frame: Frame, names: tuple[str, ...], is_name: Callable[[ir.Node], bool]) -> bool | None:
    """The outcome of a test of which tool is called."""
    is_negated = isinstance(test, ir.Operation) and test.operator in ("!=", "not in")
    if isinstance(test, ir.Operation) and test.operator in ("==", "!=", "in", "not in"):
        subject, other = test.operands
    elif isinstance(test, ir.Call) and isinstance(test.callee, ir.Member) and test.callee.name in ("has", "includes"):
        subject, other = next((item.value for item in test.items), test), test.callee.owner
    else:
        return None
    if not names or not is_name(subject):
        return None
    listed = _texts(expressions.evaluate(other, frame))
    return None if listed is None else (not set(names).isdisjoint(listed)) != is_negated


def _texts(value: values.Value) -> list[str] | None:
    """None unless they are all known."""
    made = values.sole(value)
    if isinstance(made, values.External) and made.invocation is not None and len(made.invocation.call.items) == 1:
        return _texts(expressions.evaluate(made.invocation.call.items[0].value, made.invocation.frame))
    if isinstance(value, values.Const):
        return [value.value] if isinstance(value.value, str) else None
    found = [values.text(item) for item in options.elements(value)] if isinstance(value, values.Items) else [None]
    return None if None in found else [text for text in found if text is not None]
