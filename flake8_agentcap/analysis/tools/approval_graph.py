"""The control-flow graph of a function up to a dangerous call, for one tool and with its questions marked."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.bounds import detached
from flake8_agentcap.analysis.bounds.cycle import CycleBuilder
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.analysis.tools import answers, bypasses, questions, sanitizers
from flake8_agentcap.analysis.tools.approvals import size_limit
from flake8_agentcap.analysis.tools.bypasses import Outcomes
from flake8_agentcap.analysis.tools.identity import Identity, is_tool_name
from flake8_agentcap.analysis.tools.taint import CLEAN, Sources, Taint
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import roles, syntax
from flake8_agentcap.semantic.control_flow.builder import Aliases
from flake8_agentcap.semantic.control_flow.emitter import Region
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.terms import (
    ANY,
    UNKNOWN,
    Computed,
    Constant,
    Operation,
    Origin,
    Place,
    Read,
    Term,
    Truth,
)
from flake8_agentcap.semantic.inference import arguments, calls, containers, expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.scopes import Scope

ACTS, ASKS, MAY_ASK, PAUSES = "acts", "asks", "may ask", "may pause or raise"
_MAX_PREDICATE_NODES = 80
_ANSWER = Computed(Origin.PERSON)


class Case(NamedTuple):
    """What the model asks for."""

    taint: Taint
    threshold: int | None  # how many records may go with nobody asked; None where even one use is too many
    tool: Identity = Identity()
    after: int = 0  # the place of the model's reply in the function: earlier questions are about something else
    is_dispatcher: bool = False  # it runs other tools too
    is_for_another: bool = False  # the call stands in a branch that names another tool
    harmful: Sources = CLEAN  # the arguments that do the harm
    left_out: Collection[str] = ()  # a helper's parameters that keep their defaults, so that the model has no say


def twins_of(target: ir.Node, scope: Scope) -> list[ir.Call]:
    """The same call, written again after a branch that skips the question, or in that branch's other arm."""
    if not isinstance(target, ir.Call) or not any(isinstance(outer, ir.If) for outer, _ in syntax.guards(target)):
        return []
    named = scope.calls_by_name.get(syntax.last_name(target.callee), ())
    others = (call for call in named if call.order > target.order or sanitizers.is_elsewhere(call, target))
    return [call for call in others if syntax.shape(call) == syntax.shape(target)]


def is_unreadable(call: ir.Call, frame: Frame, taint: Taint) -> bool:
    """A call out of sight that is shown the request, and so may pass judgement on it."""
    if roles.role_of(call, frame) not in ("outside", "may_stop", "may_wait") or not any(map(taint.of, call.items)):
        return False
    if call in model_calls(frame.context.program).calls:
        return False  # a model's opinion is no person's
    if name_suggests("judges", syntax.spelled(call.callee)):
        return True
    names = [target.name for target, _ in calls.targets(call, frame) if isinstance(target, values.External)]
    is_direct = all(name.rpartition("()")[2].count(".") <= 1 for name in names if "()" in name)  # no field of an object
    is_known = (
        frame.context.program.catalog.is_standard(one) or name_suggests("database_package", one) for one in names
    )
    return bool(names) and is_direct and not any(is_known)


class WayBuilder(CycleBuilder):
    """One pass through the function, with the helpers that may ask inlined, and what the tool decides filled in."""

    def __init__(self, target: ir.Node, frame: Frame, case: Case) -> None:
        super().__init__(frame, None)
        self._target, self._case, self._top = target, case, self.active
        self._may_ask = partial(questions.may_ask, self.program)
        self._holder = next((node for node in (target, *syntax.ancestors(target)) if isinstance(node, ir.Call)), target)
        self._given_the_name: set[tuple[Scope, str | None]] = set()  # parameters of the inlined helpers
        callee = syntax.callee_of(self._holder)
        is_method = case.is_dispatcher and isinstance(callee, ir.Member) and case.tool.fields.get(callee.name or "")
        self._tool = self.object_at(callee.owner) if is_method and isinstance(callee, ir.Member) else None
        self._twins = twins_of(target, frame.scope)
        self._taints = {frame.scope: case.taint}
        self._searches: dict[ir.Node, Outcomes] = {}

    def outcomes(self, test: Node) -> Outcomes:
        """Those that a request can bring about."""
        if test.at is None or test.note:
            return frozenset()
        node, scope, case = test.at.node, test.at.frame.scope, self._case
        if scope is self.home.scope and bypasses.is_beside_the_input(node, self._holder, test.at.frame, case.taint):
            return frozenset({True, False})
        if not isinstance(setting := bypasses.setting_in(node), ir.Name | ir.Member):
            return self._searches.get(node, frozenset())
        is_given = bool(case.taint.of(setting)) and syntax.dotted(setting) not in case.left_out
        if scope is self.home.scope and not case.is_dispatcher and is_given:
            return bypasses.of_argument(node, case.taint, case.harmful)
        variable = (scope.variable(setting) or ("",))[0]
        # A function's own parameter may differ for the calls that are not the model's.
        is_lasting = variable not in scope.body.locals or (scope is self.home.scope and case.after > 0)
        return bypasses.of_setting(self.program, node, scope) if is_lasting else frozenset()

    def _is_a_search(self, node: ir.Node) -> bool:
        taint, case = self._taints.get(self.frame.scope), self._case
        found = bypasses.of_search(node, self.frame, taint, self._is_name) if taint else frozenset()
        words = " ".join(sanitizers.words_of(node, self.frame)).lower() if found else ""
        # A list may name the tool, or the statement that deletes.
        if found and not any(word in words for word in (*case.tool.names, *["delete"] * (case.threshold is not None))):
            self._searches[node] = found
        return node in self._searches

    def test(self, term: Term, at: ir.Node, true: Node, false: Node, note: str = "") -> None:
        if isinstance(at, ir.Operation):
            self._is_a_search(at)
        super().test(term, at, true, false, note)

    def _is_given_input(self, call: ir.Call) -> bool:
        return (taint := self._taints.get(self.frame.scope)) is not None and any(map(taint.of, call.items))

    def _is_name(self, node: ir.Node) -> bool:
        return (self.frame.scope, syntax.dotted(node)) in self._given_the_name or is_tool_name(node, self.frame.scope)

    def enter(self, callee: Frame, call: ir.Call | None, result: Place | None, given: Aliases = None) -> None:
        if call is not None:
            named = (item for item in call.items if self._is_name(item.value))
            parameters = [arguments.parameter_for(item, call, callee.scope.function) for item in named]
            self._given_the_name.update((callee.scope, name) for name in parameters)
        if call is not None and (taint := self._taints.get(self.frame.scope)) and callee.scope is not self.home.scope:
            seeds = {arguments.parameter_for(item, call, callee.scope.function): taint.of(item) for item in call.items}
            self._taints[callee.scope] = Taint(callee.scope, {name: one for name, one in seeds.items() if name and one})
        super().enter(callee, call, result, given)

    def build(self) -> None:
        self.block(self.frame.scope.body.statements)
        self.goto(self.exit)

    def _act(self) -> None:
        self.emit(Node(Kind.MARK, note=ACTS))
        self.goto(self.exit)

    def statement(self, node: ir.Node) -> None:
        is_own = self.active is self._top
        if is_own and node.order < self._case.after and not syntax.is_within(self._target, node):
            return
        if isinstance(node, ir.Raise) and questions.is_question(node, self.frame):
            self.emit(Node(Kind.MARK, note=PAUSES))
        super().statement(node)
        if is_own and self._holder is node and not isinstance(node, ir.Call):
            self._act()

    def term(self, node: ir.Node) -> Term:
        if node is self._holder and not isinstance(node, ir.Call):
            self._act()
        if (entry := self._entry_for_the_tool(node)) is not None:
            return Constant(entry.value)
        if isinstance(node, ir.Member) and node.name and self._asks_within(made := syntax.without_await(node.owner)):
            self.assign(self.temporary(made), made)  # so that a verdict that asks nobody shows as a constant
            return Read(self.temporary(made).at(node.name))
        return super().term(node)

    def assign(self, place: Place, node: ir.Node, at: ir.Node | None = None) -> None:
        if self._picks_other_tools(node):  # the model need not call one of those beside this
            self.store(place, Computed(Origin.PURE, truth=Truth.EMPTY), at or node)
        else:
            super().assign(place, node, at)

    def _picks_other_tools(self, node: ir.Node) -> bool:
        """As `[call for call in calls if call.name in RISKY]` and `calls.filter(…)` do, if this one is not listed."""
        match node:
            case ir.Loop(body=[ir.If(test=test)]):
                return self._decided(test) is False
            case ir.Call(callee=ir.Member(name="filter"), items=[ir.Item(value=ir.Function() as picks)]):
                inner = self.frame.inner(self.frame.scope.index.inner[picks])
                tests = [found.value or found for found in inner.scope.index.returns]
                return [_names_tool(test, inner, self._case.tool.names, self._is_name) for test in tests] == [False]
        return False

    def _asks_within(self, node: ir.Node) -> bool:
        return isinstance(node, ir.Call) and any(map(self._may_ask, roles.resolved(node, self.frame).functions))

    def _entry_for_the_tool(self, node: ir.Node) -> values.Const | None:
        """What `POLICY[name]` or `POLICY.get(name)` gives for this tool."""
        match node:
            case (
                ir.Member(owner=table, key=ir.Node() as key)
                | ir.Call(callee=ir.Member(name="get", owner=table), items=[ir.Item(value=key), *_])
            ) if self._is_name(key) and isinstance(table, ir.Name):
                held = expressions.evaluate(table, self.frame)
                entries = containers.entries(held)[0] if isinstance(held, values.Mapping) else {}
                found = next((entries[name] for name in self._case.tool.names if name in entries), None)
                return found if isinstance(found, values.Const) else None
        return None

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
        return len(list(self.active.chain())) < 4 and self._may_ask(callee)

    def call(self, call: ir.Call, into: Place | None) -> Term | None:
        is_own = self.active is self._top
        if call is self._holder or call in self._twins:
            if isinstance(self._target, ir.Function) and (each := syntax.iterated_by(self._target)) is not None:
                self.test(Computed(Origin.PURE, (self.term(each),)), each, some := Node(), self.exit)
                self.end = some
            for item in call.items:
                self.term(item.value)
            self._act()
            return Computed(Origin.PURE)
        if (known := self._decided(call)) is not None:
            return Constant(known)
        if (callees := roles.resolved(call, self.frame).functions) and detached.is_only_tested(
            call, callees, self.program
        ):
            return Constant(True)
        if is_own and (call.order <= self._case.after or self._is_about_something_else(call)):
            return Computed(Origin.PURE)
        if questions.is_question(call, self.frame) or (is_own and is_unreadable(call, self.frame, self._case.taint)):
            self._ask(call)
            return _ANSWER
        if any(map(self._may_ask, callees)) and not (self.can_inline(callees) and self.must_inline(callees[0])):
            self.emit(Node(Kind.MARK, note=MAY_ASK))
            return _ANSWER
        is_given_the_name = any(self._is_name(item.value) for item in call.items)
        is_a_predicate = (is_given_the_name and all(map(_is_small, callees))) or (
            not syntax.is_discarded(call)
            and self._is_given_input(call)
            and all(bypasses.may_search(self.program, one) for one in callees)
        )
        if callees and is_a_predicate and (entered := self.entered(call)):
            self.either(*(partial(self.enter, callee, call, into or self.temporary(call)) for callee in entered))
            return None if into else Read(self.temporary(call))
        if not callees and self._is_a_search(call):
            return self._searched(call)
        for inner in (self.frame.scope.index.inner[i.value] for i in call.items if isinstance(i.value, ir.Function)):
            if self._may_ask(inner):
                self.emit(Node(Kind.MARK, note=ASKS if questions.has_question(self.program, inner) else MAY_ASK))
                return _ANSWER
        if answers.may_be_awaited(call, self.frame):
            self.emit(Node(Kind.MARK, note=PAUSES if syntax.is_discarded(call) else MAY_ASK))
            return _ANSWER
        return super().call(call, into)

    def _searched(self, call: ir.Call) -> Term:
        """Its result may be kept before it is tested, so the ways part here."""
        result, after = self.temporary(call).at("found"), Node()
        searched = super().call(call, None) or UNKNOWN  # it may be a person's answer
        self.test(Computed(Origin.PURE, (searched,)), call, true := Node(), false := Node())
        for label, truth in ((true, True), (false, False)):
            self.end = label
            self.store(result, Constant(truth), call)
            self.goto(after)
        self.end = after
        return Read(result)

    def _is_about_something_else(self, call: ir.Call) -> bool:
        """It is shown nothing of the reply, comes before the loop over the tool calls, and depends on neither."""
        taint, around = self._case.taint, syntax.guards(self._target)
        loops = [one for one, _ in around if isinstance(one, ir.Loop) and one.iterable and taint.of(one.iterable)]
        if not loops or syntax.is_within(call, loops[0]) or any(map(taint.of, call.items)):
            return False
        tests = [syntax.condition_of(one) for one, arm in syntax.guards(call) if (one, arm) not in around]
        return any(tests) and not any(taint.mentioned(test) or taint.sets_the_length(test) for test in tests if test)

    def _ask(self, call: ir.Call) -> None:
        is_sure = roles.role_of(call, self.frame) == "asks"
        is_named = questions.is_question(call, self.frame)
        is_unused = syntax.is_discarded(call) or (
            isinstance(syntax.consumer(call), ir.Return) and self.active is self._top
        )
        aborts = any(item.name == "abort" for item in call.items)
        if aborts or (is_unused and is_named and not (is_sure and syntax.is_discarded(call))):
            self.emit(Node(Kind.MARK, note=PAUSES))
        else:
            self.emit(Node(Kind.MARK, note=ASKS if is_named else MAY_ASK))

    def act(self, call: ir.Call, role: str, given: tuple[Term, ...]) -> None:
        super().act(call, "outside" if role in roles.WAITS else role, given)

    def on_yield(self, node: ir.Operation, given: tuple[Term, ...]) -> Term:
        term = super().on_yield(node, given)
        if answers.may_be_awaited(node, self.frame):
            self.emit(Node(Kind.MARK, note=MAY_ASK))
            return _ANSWER
        return term

    def origin(self, role: str | None, usual: Origin) -> Origin:
        return Origin.PURE

    def store(self, place: Place, term: Term, at: ir.Node | None = None, note: str = "") -> None:
        """A helper that asks may hand its answer back inside something else."""
        if isinstance(term, Computed) and place == self.active.result and self._may_ask(self.frame.scope):
            term = Computed(Origin.PURE, (*term.operands, _ANSWER), term.expr, term.truth)
        elif at is not None and place.path[-1:] == (ANY,) and self._follows_a_question(at):
            term = Computed(Origin.PURE, (term, _ANSWER))
        super().store(place, term, at, note)

    def _follows_a_question(self, node: ir.Node) -> bool:
        """In an earlier loop, which sorts the requests by their answers."""
        loop = next((outer for outer in syntax.ancestors(node) if isinstance(outer, ir.Loop)), None)
        if loop is None or self.active is not self._top or syntax.is_within(self._target, loop):
            return False
        before = (one for one in ir.walk(*loop.body) if isinstance(one, ir.Call) and one.order < node.order)
        used = (call for call in before if not syntax.is_discarded(call))
        return any(questions.is_question(call, self.frame) or self._asks_within(call) for call in used)

    def read(self, node: ir.Node, place: Place) -> Term:
        """A field that the tool declares, such as `tool.is_risky`."""
        fields, is_own = self._case.tool.fields, Place(place.root, place.path[:-1]) == self._tool
        declared = values.sole(fields[place.name]) if place.path and place.name in fields else None
        if isinstance(declared, values.Const) and place.name != "name":
            if is_own or isinstance(declared.value, bool) or name_suggests("risk", place.name):
                return Constant(declared.value)
        elif place.path and is_own and place.name not in fields and self._case.tool.is_whole:
            return Constant(ir.UNDEFINED)
        elif (member := _of_an_enumeration(node, self.frame)) is not None:
            return Constant(member.value)
        return super().read(node, place)

    def branch(self, node: ir.Node, true: Node, false: Node) -> None:
        if (known := self._decided(syntax.without_await(node))) is not None:
            self.goto(true if known else false)
        elif (choice := _among_an_enumeration(node, self.frame)) is not None:
            subject, members, is_negated = choice
            found, missing = (false, true) if is_negated else (true, false)
            verdict = self.term(subject)
            for member in members:
                super().test(Operation("==", (verdict, Constant(member.value))), node, found, other := Node())
                self.end = other
            self.goto(missing)
        else:
            super().branch(node, true, false)

    def _decided(self, test: ir.Node) -> bool | None:
        """By the tool's name, or by a size that is too large to count."""
        if (named := _names_tool(test, self.frame, self._case.tool.names, self._is_name)) is not None:
            return named
        threshold = self._case.threshold
        if threshold is not None and (size := size_limit(test, self.frame)) is not None and size[0] > threshold:
            return not size[1]
        return None


def _of_an_enumeration(node: ir.Node, frame: Frame) -> values.Const | None:
    owner = node.owner if isinstance(node, ir.Member) else None
    if not isinstance(owner, ir.Name) or frame.scope.declaring(owner.id) is not frame.scope.top:
        return None
    member = expressions.evaluate(node, frame)
    is_of_a_class = isinstance(expressions.evaluate(owner, frame), values.ClassValue)
    return member if is_of_a_class and isinstance(member, values.Const) else None


def _among_an_enumeration(test: ir.Node, frame: Frame) -> tuple[ir.Node, list[values.Const], bool] | None:
    """`risk in (Risk.HIGH, Risk.FATAL)` tests a verdict, and is no search of the input. True stands for `not in`."""
    match test:
        case ir.Operation(operator="in" | "not in", operands=[subject, ir.ListOf(items=items)]):
            members = [member for item in items if (member := _of_an_enumeration(item.value, frame))]
            if members and len(members) == len(items):
                return subject, members, test.operator == "not in"
    return None


def _is_small(helper: Scope) -> bool:
    return len(helper.nodes) < _MAX_PREDICATE_NODES and not helper.index.loops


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
