"""What a function does before a dangerous call that makes it safe: limits the size, or vets the input."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.analysis.tools.approvals import size_limit
from flake8_agentcap.analysis.tools.commands import is_interpreter
from flake8_agentcap.analysis.tools.identity import is_tool_name
from flake8_agentcap.analysis.tools.partial_checks import sees_only_a_part
from flake8_agentcap.analysis.tools.taint import CLEAN, Sources, Taint, overlap
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.inference import arguments, expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.semantic.texts import texts_in

_MATCHES = re.compile(
    r"(?i)starts_?with|(full)?match|test|includes|has|all|every|some|any|is(instance|subset|superset|alnum|identifier|digit)"
)
_START_PROGRAMS = frozenset({"os", "subprocess", "child_process"})  # on a list of the modules that code may import


def is_elsewhere(first: ir.Node, second: ir.Node) -> bool:
    """In the other arm of a branch."""
    arms = dict(syntax.guards(second))
    return any(arms.get(c, arm) != arm and isinstance(c, ir.If) for c, arm in syntax.guards(first))


def conditions_for(node: ir.Node, frame: Frame) -> Iterator[tuple[ir.Node, bool]]:
    """Tests with the outcome that they must have had for the node to run."""
    for construct, arm in syntax.guards(node):
        if (test := syntax.condition_of(construct)) is not None:
            yield from _implied(test, arm == 0)
    for branch in frame.scope.index.early_exits:
        if branch.order < node.order and not is_elsewhere(branch, node):
            yield from _implied(branch.test, not syntax.always_leaves(branch.body))


def _implied(test: ir.Node, truth: bool) -> Iterator[tuple[ir.Node, bool]]:
    if isinstance(test, ir.Operation) and test.operator in ("not", "and", "or", "await"):
        for operand in test.operands:
            yield from _implied(operand, truth != (test.operator == "not"))
    else:
        yield test, truth


def is_small(node: ir.Node, collection: ir.Node | None, frame: Frame, threshold: int) -> bool:
    """Whether more than `threshold` records are refused, or cut off, before the node."""
    for test, truth in conditions_for(node, frame):
        size = size_limit(test, frame)
        branches = {guard for guard in syntax.guards(test) if isinstance(guard[0], ir.If)}
        if size is not None and truth != size[1] and size[0] <= threshold and branches <= set(syntax.guards(node)):
            return True
    for part in ir.walk(collection) if collection is not None else ():
        is_slice = isinstance(part, ir.Operation) and part.operator == "slice"
        is_slice |= isinstance(part, ir.Call) and syntax.last_name(part.callee) == "slice" and len(part.items) == 2
        end = part.children()[-2 if isinstance(part, ir.Operation) else -1] if is_slice else None
        amount = (
            values.number(expressions.evaluate(end.value if isinstance(end, ir.Item) else end, frame)) if end else None
        )
        if amount is not None and 0 <= amount <= threshold:
            return True
    return False


def is_vetted(node: ir.Node, sources: Sources, frame: Frame, taint: Taint, *, is_sql: bool, is_a_line: bool) -> bool:
    """Whether only input on a list of what is allowed gets as far as the node. All of a line must be on it."""
    if is_sql and _always_rolls_back(frame.scope):
        return True

    used = {part.id for part in ir.walk(node) if isinstance(part, ir.Name) and taint.of(part)}

    def carries(argument: ir.Node) -> bool:
        return overlap(taint.of(argument), sources)

    def is_enough(check: ir.Node) -> bool:
        if isinstance(check, ir.Operation) and syntax.dotted(check.operands[0]) in used:
            return True  # it is of the very thing that is used
        return not _is_an_opinion(check, used, frame) and not (is_a_line and sees_only_a_part(check, frame))

    for call in (call for call in vetting_calls(frame.context.program, frame.scope) if call.order < node.order):
        if overlap(taint.mentioned(call), sources) and (
            is_sql or (_lets_few_by(call, node, frame, carries) and is_enough(call))
        ):
            return True
    refusals = []
    for test, truth in conditions_for(node, frame):
        if not overlap(taint.mentioned(test), sources) or _only_picks_a_branch(test, sources, frame.scope, taint):
            continue
        if _allows(test, truth, taint) and (is_sql or not admits_an_interpreter(test, frame)) and is_enough(test):
            return True
        refusals.append(test)
    return is_sql and name_the_deletes(refusals, frame)


def name_the_deletes(tests: Iterable[ir.Node], frame: Frame) -> bool:
    """Whether they look for the statements that destroy records, themselves or in a loop over a list of words."""
    around = (
        part for test in tests for part in (test, *syntax.ancestors(test)) if part is test or isinstance(part, ir.Loop)
    )
    lists = filter(None, (part.iterable if isinstance(part, ir.Loop) else part for part in around))
    words = " ".join(text for part in lists for text in words_of(part, frame)).lower()
    return "delete" in words and "drop" in words


def _is_an_opinion(check: ir.Node, used: set[str], frame: Frame) -> bool:
    """Whether it tests what a second model says of a variable that is `used`, and not that variable."""
    events = (event for part in ir.walk(check) for event in frame.scope.index.events.get(syntax.dotted(part), ()))
    parts = ir.walk(check, *(event.value for event in events if event.value is not None))
    shown = (
        one for one in parts if isinstance(one, ir.Call) and any(syntax.mentions(item, used) for item in one.items)
    )
    return any(call in model_calls(frame.context.program).calls for call in shown)


def _only_picks_a_branch(test: ir.Node, sources: Sources, scope: Scope, taint: Taint) -> bool:
    """By the tool's name, or by one field of a request whose other fields do the harm."""
    subject = test.operands[0] if isinstance(test, ir.Operation) else test
    fields = taint.of(subject) if getattr(test, "operator", "") in ("==", "!=") else CLEAN
    is_narrower = any(field.startswith(f"{source}.") for field in fields for source in sources)
    return is_narrower or syntax.word(subject) == "type" or is_tool_name(subject, scope)


def admits_an_interpreter(test: ir.Node, frame: Frame) -> bool:
    """A bare name or a prefix, after which any code may follow."""
    keys = {entry[1] for part in ir.walk(test) if (entry := syntax.looked_up(part))}  # as in `args.get("cmd")`
    words = set(words_of(test, frame)) - keys
    return not words.isdisjoint(_START_PROGRAMS) or any(is_interpreter(one) and len(one.split()) == 1 for one in words)


def _lets_few_by(call: ir.Call, node: ir.Node, frame: Frame, carries: Callable[[ir.Node], bool]) -> bool:
    """Whether a check is out of sight, or has an allow list. A deny list is no guard."""
    helpers = call_graph.callees(call, frame)
    kept = next((outer.target for outer in syntax.ancestors(call) if isinstance(outer, ir.Assign)), None)
    name = syntax.dotted(kept) if kept else ""
    outcomes = {
        truth
        for test, truth in conditions_for(node, frame)
        if syntax.is_within(call, test) or (name and syntax.is_named(name, test))
    }
    is_a_test = any(isinstance(outer, ir.If) and syntax.is_within(call, outer.test) for outer in syntax.ancestors(call))
    if is_a_test and not outcomes:
        return False  # it only warns
    passes = outcomes.pop() if len(outcomes) == 1 else None
    return not helpers or any(
        _has_allow_list(helper, passes, _settings_of(helper, call, carries)) for helper in helpers
    )


def _settings_of(helper: Frame, call: ir.Call, carries: Callable[[ir.Node], bool]) -> set[str | None]:
    """The parameters that are given something else than the input."""
    return {arguments.parameter_for(item, call, helper.scope.function) for item in call.items if not carries(item)}


def _has_allow_list(helper: Frame, passes: bool | None, settings: Collection[str | None] = (), depth: int = 3) -> bool:
    """`passes` is the result with which the action goes ahead, where that is known."""
    scope = helper.scope
    taint = Taint(
        scope, {one.name: frozenset({one.name}) for one in scope.function.parameters if one.name not in settings}
    )
    exits = (one for one in scope.index.early_exits if not _is_optional(one, taint))
    passed = [pair for one in exits if _refuses(one.body, passes) for pair in _implied(one.test, False)]
    for found in (one for one in scope.index.returns if one.value is not None and not _refuses([one], passes)):
        tests = [(syntax.condition_of(construct), arm == 0) for construct, arm in syntax.guards(found)]
        tests.append((found.value, passes is not False))
        passed += [pair for test, truth in tests if test for pair in _implied(test, truth)]
    lists = (test for test, truth in passed if taint.mentioned(test) and _allows(test, truth, taint))
    if any(not admits_an_interpreter(test, helper) for test in lists if _is_of_a_list(test)):
        return True
    checks: dict[ir.Node, bool | None] = {one: None for one in scope.index.calls if not syntax.guards(one)}
    checks |= {part: truth for test, truth in passed for part in ir.walk(test)}
    given = (call for call in checks if depth and isinstance(call, ir.Call) and taint.mentioned(call))
    return any(
        _has_allow_list(one, checks[call], (), depth - 1) for call in given for one in call_graph.callees(call, helper)
    )


def _is_optional(refusal: ir.If, taint: Taint) -> bool:
    """Whether it applies only under some setting, as an allow list does that may be empty."""
    own = refusal.test.operands if isinstance(refusal.test, ir.Operation) and refusal.test.operator == "and" else []
    around = (syntax.condition_of(construct) for construct, arm in syntax.guards(refusal) if arm == 0)
    return any(not taint.mentioned(test) for test in (*own, *around) if test is not None)


def _refuses(statements: list[ir.Node], passes: bool | None) -> bool:
    results = (node for node in ir.walk(*statements[-1:]) if isinstance(node, ir.Literal))
    result = getattr(statements[-1], "value", None) if statements else None
    is_a_text = isinstance(result, ir.Template) or (isinstance(result, ir.Literal) and " " in str(result.value))
    refusal = passes is False
    return (
        is_a_text
        or any(isinstance(one, ir.Raise) for one in statements)
        or any(one.value is refusal for one in results)
    )


def _is_of_a_list(test: ir.Node) -> bool:
    return not (isinstance(test, ir.Operation) and test.operator in ("==", "!="))


@memoized
def vetting_calls(program: Program, scope: Scope) -> list[ir.Call]:
    return [call for call in scope.index.calls if name_suggests("vets", syntax.spelled(call.callee))]


def _always_rolls_back(scope: Scope) -> bool:
    return any(
        not any(isinstance(outer, ir.Handler | ir.If) for outer in syntax.ancestors(call))
        for call in scope.calls_by_name.get("rollback", ())
    )


def _allows(test: ir.Node, truth: bool, taint: Taint) -> bool:
    if isinstance(test, ir.Operation) and test.operator in ("in", "not in", "==", "!="):
        is_of_its_shape = any(isinstance(side, ir.Literal) and not side.value for side in test.operands)
        is_of_its_shape |= getattr(test.operands[0], "operator", "") == "typeof"
        is_of_its_shape |= syntax.measured(test.operands[0]) is not None
        return not is_of_its_shape and truth == (test.operator in ("in", "==")) and not taint.of(test.operands[1])
    if isinstance(test, ir.Operation) and test.operator in ("<=", "-"):  # `set(text) <= ALLOWED`
        given, allowed = test.operands
        is_a_set = isinstance(given, ir.Call) and syntax.last_name(given.callee) == "set"
        return is_a_set and truth == (test.operator == "<=") and not taint.of(allowed)
    if isinstance(test, ir.Call) and syntax.last_name(test.callee) in ("any", "some") and not truth:
        return any(isinstance(part, ir.Operation) and part.operator == "not in" for part in ir.walk(test))
    if isinstance(test, ir.Call) and test.items and syntax.last_name(test.items[-1].value) in ("str", "list", "dict"):
        return False
    if isinstance(test, ir.Call) and any(_looks_inside(part, taint) for part in taint.parts_of(test)):
        return False
    return truth and isinstance(test, ir.Call) and _MATCHES.fullmatch(syntax.last_name(test.callee)) is not None


def _looks_inside(test: ir.Node, taint: Taint) -> bool:
    """`word in command` says nothing of what else the command holds."""
    is_membership = isinstance(test, ir.Operation) and test.operator == "in"
    return is_membership and [bool(taint.of(side)) for side in test.children()] == [False, True]


def words_of(node: ir.Node, frame: Frame) -> Iterator[str]:
    yield from texts_in(node, frame)
    for part in ir.walk(node):
        if isinstance(part, ir.Opaque):  # a regular expression
            yield frame.scope.lines[part.line - 1]
        elif isinstance(part, ir.Name | ir.Member):
            value = expressions.evaluate(part, frame)
            yield from filter(None, map(values.text, options.elements(value)))
            if (expr := values.origin(value)) is not None and isinstance(expr.node, ir.Call):
                yield from texts_in(expr.node, expr.frame)
