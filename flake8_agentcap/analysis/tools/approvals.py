"""Whether a person is asked before a tool runs."""

from __future__ import annotations

from collections.abc import Mapping

from flake8_agentcap import ir
from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.tools import questions
from flake8_agentcap.analysis.tools.definitions import ToolValue
from flake8_agentcap.analysis.tools.sinks import Guard
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.catalog.model import Entry, Tool
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.inference import containers, expressions, members, operators, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import Closure, Unknown, Value

_UNASKED = frozenset({"approved", "not-applicable"})
_DENIED = "denied"


def always_asks(tool: ToolValue, agent: Use[Entry]) -> bool:
    """Whether every call of the tool pauses the run."""
    if tool.function is not None and any(
        not syntax.guards(call) and questions.is_question(call, call_graph.frame_of(tool.function))
        for call in tool.function.scope.index.calls
    ):
        return True
    approvers: list[Use[Entry] | Use[Tool]] = [*tool.makers, agent]
    return any(_approves(approver, tool.name, always=True) is True for approver in approvers)


def is_approved_itself(tool: ToolValue, threshold: int | None) -> bool:
    """By its own options. `threshold` is how many records may go without approval; None for any use."""
    if tool.record is not None:
        return declared_by(containers.entries(tool.record)[0]) != "none"
    return any(may_approve(maker, tool.name, threshold) for maker in tool.makers)


def declared_by(fields: Mapping[str, Value]) -> Guard:
    """By a field such as `needsApproval`, which the code that runs the tool is taken to honour."""
    given = (value for key, value in fields.items() if name_suggests("needs_approval", key))
    return "approval" if any(options.is_set(value) is not False for value in given) else "none"


def may_approve(approver: Use[Entry] | Use[Tool], name: str, threshold: int | None = None) -> bool:
    if any(hook_asks(options.read(approver, option)) for option in approver.spec.hooks):
        return True
    if _approves(approver, name, always=False) is False:
        return False
    predicates = (
        values.sole(options.read(approver, when.option)) for when in approver.spec.approves_all if when.option
    )
    return threshold is None or not any(
        isinstance(predicate, Closure) and _starts_above(predicate, threshold) for predicate in predicates
    )


def _starts_above(predicate: Closure, threshold: int) -> bool:
    frame = call_graph.frame_of(predicate)
    returned = [found.value for found in predicate.scope.index.returns]
    return len(returned) == 1 and (size := size_limit(returned[0], frame)) is not None and size[0] > threshold


def size_limit(test: ir.Node | None, frame: Frame) -> tuple[float, bool] | None:
    """For a test such as `len(ids) > 5`: the most on its small side, and the test's truth on the large side."""
    if not isinstance(test, ir.Operation) or test.operator not in syntax.ORDERINGS:
        return None
    left, right = (values.number(expressions.evaluate(side, frame)) for side in test.operands)
    amount = right if left is None else left
    if amount is None or (left is None) == (right is None):
        return None
    true_when_large = test.operator.startswith(">") == (left is None)
    includes_amount = test.operator.endswith("=") != true_when_large
    return (amount if includes_amount else amount - 1), true_when_large


def _approves(approver: Use[Entry] | Use[Tool], name: str, *, always: bool) -> bool | None:
    spec = approver.spec
    if isinstance(spec, Entry) and any(_names(options.read(approver, option), name) for option in spec.exempts_named):
        return False
    answers = [_names(options.read(approver, option), name, must_pause=always) for option in spec.approves_named]
    for when in spec.approves_all:
        given = values.sole(options.read(approver, when.option)) if when.option else None
        if not (always and isinstance(given, Closure)):
            answers.append(options.test(approver, when))
    return True if True in answers else None if None in answers else False


def _names(value: Value, name: str, *, must_pause: bool = False) -> bool | None:
    """Whether a list of names, or a record by name, switches approval on for the tool."""
    if values.is_missing(value):
        return False
    if not name or isinstance(values.sole(value), Unknown | Closure):
        return None
    if not containers.is_record(value):
        listed = [values.text(item) for item in options.elements(value)]
        return True if name in listed else None if None in listed else False
    entry = members.option(value, name)
    status = values.text(members.option(entry, "type") if containers.is_record(entry) else entry)
    # A tool that is always denied never runs, but the model is called again.
    if values.is_missing(entry) or status in _UNASKED or (must_pause and status == _DENIED):
        return False
    return operators.truth(entry)


def hook_asks(hooks: Value, depth: int = 0) -> bool:
    """Whether any function within the value, however it is wrapped, asks a person."""
    for item in options.elements(hooks) if depth < 4 else ():
        made = values.sole(item)
        if isinstance(made, values.External) and made.invocation is not None:
            given = (expressions.evaluate(part.value, made.invocation.frame) for part in made.invocation.call.items)
            if any(hook_asks(value, depth + 1) for value in given):
                return True
        elif isinstance(made, values.Items | values.Mapping) and hook_asks(item, depth + 1):
            return True
        frames = (
            frame for hook in call_graph.functions_of(item) for frame in call_graph.below(call_graph.frame_of(hook))
        )
        if any(questions.is_question(call, frame) for frame in frames for call in frame.scope.index.calls):
            return True
    return False
