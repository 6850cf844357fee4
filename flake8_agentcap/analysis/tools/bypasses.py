"""The tests by which a request can get round a question, and the outcomes that are open to it."""

from __future__ import annotations

from collections.abc import Callable

from flake8_agentcap import ir
from flake8_agentcap.analysis.bounds.places import changes_named
from flake8_agentcap.analysis.tools import sanitizers
from flake8_agentcap.analysis.tools.taint import Sources, Taint
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import roles, syntax
from flake8_agentcap.semantic.callers import in_each_context
from flake8_agentcap.semantic.inference import classes, expressions, operators, values
from flake8_agentcap.semantic.inference.context import Frame, InferenceContext
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.scopes import Scope

Outcomes = frozenset[bool]  # none, for a test that is not the request's to decide
_MAX_NODES_OF_A_SEARCH = 400


def of_search(test: ir.Node, frame: Frame, taint: Taint, is_name: Callable[[ir.Node], bool]) -> Outcomes:
    """The model can write something that is on no list. It can also use an interpreter that is on one."""
    if not _is_a_search(test) or not taint.mentioned(test):
        return frozenset()
    parts = taint.parts_of(test)
    is_negated = any(getattr(part, "operator", "") in ("not", "not in", "!=") for part in parts if part is not test)
    is_of_a_record = isinstance(test, ir.Operation) and all(map(taint.of, test.operands))
    if is_negated or is_of_a_record or any(is_name(part) or syntax.word(part) == "type" for part in parts):
        return frozenset()
    matches = getattr(test, "operator", "") != "not in"
    return frozenset({not matches, *([matches] if sanitizers.admits_an_interpreter(test, frame) else [])})


def _is_a_search(node: ir.Node) -> bool:
    if isinstance(node, ir.Call):
        return name_suggests("searches", syntax.last_name(node.callee))
    return isinstance(node, ir.Operation) and node.operator in ("in", "not in")


@memoized
def may_search(program: Program, helper: Scope, depth: int = 2) -> bool:
    """Whether it is a short function that compares its input with a list, itself or through another."""
    if len(helper.nodes) > _MAX_NODES_OF_A_SEARCH:
        return False
    below = (one for found in roles.calls_in(program.view_of(helper), helper).values() for one in found.functions)
    return any(map(_is_a_search, helper.nodes)) or any(depth and may_search(program, one, depth - 1) for one in below)


def of_argument(test: ir.Node, taint: Taint, harmful: Sources) -> Outcomes:
    """A flag that the model fills in, beside the arguments that do the harm."""
    name, records = syntax.last_name(test), {one.partition(".")[0] for one in harmful if "." in one}
    for record, _, field in (source.rpartition(".") for source in taint.of(test)):
        is_beside = (
            not (record and harmful) or record in records or record in harmful
        )  # as against the program's settings
        if (name_suggests("skips_approval", field) and is_beside) or (field == name and record in records):
            return frozenset({True, False})
    return frozenset()


def is_beside_the_input(test: ir.Node, action: ir.Node, frame: Frame, taint: Taint) -> bool:
    """As `step["risky"]` is for `run(step["command"])`, where the step is parsed from the model's text."""

    def record_of(node: ir.Node) -> str:
        entry = (node.owner,) if isinstance(node, ir.Member) else syntax.looked_up(node)
        return syntax.dotted(entry[0]) if entry and taint.of(entry[0]) else ""

    record = record_of(test)
    given = [event.value for event in frame.scope.index.events.get(record, ()) if event.kind == "assign"]
    is_parsed = all(isinstance(value, ir.Call) and roles.role_of(value, frame) == "parses" for value in given)
    used = [part for part in ir.walk(action) if given and is_parsed and record_of(part) == record]
    return bool(used) and syntax.shape(test) not in map(syntax.shape, used)


@memoized
def of_setting(program: Program, test: ir.Node, scope: Scope) -> Outcomes:
    """Those that some caller fixes, or leaves at a default. A bypass that the user must ask for is not among them."""

    setting = setting_in(test)

    def ask(context: InferenceContext) -> bool | None:
        frame = context.frame(scope)
        value = expressions.evaluate(setting, frame)
        context.await_callers(value)
        is_optional = any(_is_chosen(call) for call, _ in context.assumed.values())
        truths = {_outcome(test, _by_default(root), frame) for root in values.roots(value)}
        return truths.pop() if len(truths) == 1 and not is_optional else None

    fixed = {truth for truth in in_each_context(program, scope, ask, lambda truth: truth is None) if truth is not None}
    for _, _, change, home in changes_named(program, syntax.last_name(setting)) if fixed else ():
        if home.function.name != classes.INITIALISER and isinstance(change, ir.Assign) and _is_later(change, home):
            given = values.Const(change.value.value) if isinstance(change.value, ir.Literal) else None
            fixed &= {_outcome(test, given, program.context().frame(scope))}
    return frozenset(fixed)


def is_opted_into(action: ir.Node, frame: Frame) -> bool:
    """As in `if auto_confirm: run(call)`, where the other arm leaves the question to a screen or another process."""
    parameters = {one.name for one in frame.scope.function.parameters}
    for branch, arm in syntax.guards(action):
        if isinstance(branch, ir.If) and arm == 0 and branch.otherwise and syntax.dotted(branch.test) in parameters:
            is_named = name_suggests("skips_approval", syntax.last_name(branch.test))
            if is_named and True not in of_setting(frame.context.program, branch.test, frame.scope):
                return True
    return False


def setting_in(test: ir.Node) -> ir.Node:
    """`mode` for `mode == "auto"`; a flag is its own test."""
    return test.operands[0] if isinstance(test, ir.Operation) and test.operator in ("==", "!=") else test


def _outcome(test: ir.Node, setting: values.Const | None, frame: Frame) -> bool | None:
    if setting is None or not isinstance(test, ir.Operation):
        return None if setting is None else operators.truth(setting)
    other = expressions.evaluate(test.operands[1], frame)
    return (setting.value == other.value) == (test.operator == "==") if isinstance(other, values.Const) else None


def _is_chosen(call: ir.Call) -> bool:
    """Whether the call stands in a branch, other than the one that marks a script's start."""
    tests = filter(None, (syntax.condition_of(construct) for construct, _ in syntax.guards(call)))
    return any(not syntax.mentions(test, {"__name__"}) for test in tests)


def _is_later(store: ir.Assign, home: Scope) -> bool:
    """As against the first value of a variable, or a field's default."""
    return isinstance(store.target, ir.Member) or (
        home.outer is not None and syntax.dotted(store.target) not in home.body.locals
    )


def _by_default(value: values.Value) -> values.Const | None:
    """A constant, or what an option of the command line is where it is not given."""
    if isinstance(value, values.Const):
        return value
    parsed = value.parent if isinstance(value, values.External) and value.name.startswith("argparse.") else None
    if parsed is None or parsed.invocation is None or not isinstance(value, values.External):
        return None
    flag = "--" + value.name.rpartition(".")[2].replace("_", "-")
    for call, _ in parsed.invocation.frame.scope.top.calls_to("add_argument"):
        given = {item.name or syntax.word(item.value): item.value for item in call.items}
        if flag in given and "default" in given:
            return values.Const(default.value) if isinstance(default := given["default"], ir.Literal) else None
        if flag in given and (action := syntax.word(given.get("action", call))) in ("store_true", "store_false"):
            return values.Const(action == "store_false")
    return None
