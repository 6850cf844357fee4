"""What a function does before a dangerous call that makes it safe: asks a person, limits the size, vets the input."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.human_input import asks_person
from flake8_agentcap.analysis.tools.approvals import size_limit
from flake8_agentcap.analysis.tools.taint import Sources, Taint, overlap
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.inference import calls, expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.roles import role_of
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.semantic.texts import texts_in

_MATCHES = re.compile(
    r"(?i)starts_?with|(full)?match|test|includes|has|all|every|some|any|is(subset|superset|alnum|identifier|digit)"
)


def is_approved(node: ir.Node, frame: Frame, taint: Taint, threshold: int | None) -> bool:
    """Whether a person is asked before the node runs, or above `threshold` records."""
    if any(
        name_suggests("asks_person", syntax.spelled(syntax.callee_of(mark))) for mark in frame.scope.function.decorators
    ):
        return True
    for earlier in _questions_in(frame.context.program, frame, threshold).before(node):
        guards = [guard for guard in syntax.guards(earlier) if guard not in syntax.guards(node)]
        has_loophole = any(_is_loophole(construct, frame, taint, threshold) for construct, _ in guards)
        if not has_loophole and not _is_elsewhere(earlier, node):
            return True
    return False


class _Questions:
    """Where a function asks a person. It looks no further than it must, since that means entering helpers."""

    def __init__(self, frame: Frame, threshold: int | None) -> None:
        self._frame, self._threshold = frame, threshold
        self._unseen = sorted(frame.scope.nodes, key=lambda node: -node.order)
        self._found: list[ir.Node] = []

    def before(self, node: ir.Node) -> Iterator[ir.Node]:
        yield from (found for found in self._found if found.order < node.order)
        while self._unseen and self._unseen[-1].order < node.order:
            if _asks(earlier := self._unseen.pop(), self._frame, self._threshold):
                self._found.append(earlier)
                yield earlier


@memoized
def _questions_in(program: Program, frame: Frame, threshold: int | None) -> _Questions:
    return _Questions(frame, threshold)


def _is_elsewhere(first: ir.Node, second: ir.Node) -> bool:
    """In the other arm of a branch, unless that arm is where a question is raised."""
    arms = dict(syntax.guards(second))
    return not isinstance(first, ir.Raise) and any(
        arms.get(c, arm) != arm and isinstance(c, ir.If) for c, arm in syntax.guards(first)
    )


def _asks(node: ir.Node, frame: Frame, threshold: int | None) -> bool:
    if asks_person(node) or (isinstance(node, ir.Call) and role_of(node, frame) == "asks"):
        return True
    entered = (
        calls.entered(node, frame)
        if isinstance(node, ir.Call) and not name_suggests("inert", syntax.spelled(node.callee))
        else []
    )
    return any(
        asks_person(call) and not any(_is_too_late(c, below, threshold) for c, _ in syntax.guards(call))
        for start in entered
        for below in call_graph.below(start)
        for call in below.scope.index.calls
    )


def _is_loophole(construct: ir.Node, frame: Frame, taint: Taint, threshold: int | None) -> bool:
    """A condition under which approval is skipped: too high a size, or a flag that the model fills in."""
    test = syntax.condition_of(construct)
    flag = test.operands[0] if isinstance(test, ir.Operation) and test.operator == "not" else test
    is_flag = isinstance(flag, ir.Name | ir.Member) and any(
        name_suggests("skips_approval", s.rpartition(".")[2]) for s in taint.of(flag)
    )
    return is_flag or _is_too_late(construct, frame, threshold)


def _is_too_late(construct: ir.Node, frame: Frame, threshold: int | None) -> bool:
    test = syntax.condition_of(construct)
    sizes = (size_limit(part, frame) for part in ir.walk(test)) if test is not None and threshold is not None else ()
    return any(size is not None and threshold is not None and size[0] > threshold for size in sizes)


def conditions_for(node: ir.Node, frame: Frame) -> Iterator[tuple[ir.Node, bool]]:
    """Tests with the outcome that they must have had for the node to run."""
    for construct, arm in syntax.guards(node):
        if (test := syntax.condition_of(construct)) is not None:
            yield from _implied(test, arm == 0)
    for branch in frame.scope.index.early_exits:
        if branch.order < node.order and not _is_elsewhere(branch, node):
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
        if size is not None and truth != size[1] and size[0] <= threshold:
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


def is_vetted(node: ir.Node, sources: Sources, frame: Frame, taint: Taint, *, is_sql: bool) -> bool:
    """Whether only input on a list of what is allowed gets as far as the node."""
    if is_sql and _always_rolls_back(frame.scope):
        return True
    vetting = (call for call in vetting_calls(frame.context.program, frame.scope) if call.order < node.order)
    if any(overlap(taint.mentioned(call), sources) for call in vetting):
        return True
    refused: list[str] = []
    for test, truth in conditions_for(node, frame):
        if not overlap(taint.mentioned(test), sources):
            continue
        if _allows(test, truth, taint):
            return True
        loops = (outer.iterable for outer in syntax.ancestors(test) if isinstance(outer, ir.Loop) and outer.iterable)
        refused += [text for part in (test, *loops) for text in _words(part, frame)]
    return is_sql and all(word in " ".join(refused).lower() for word in ("delete", "drop"))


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
        is_null = any(isinstance(side, ir.Literal) and not side.value for side in test.operands)
        return not is_null and truth == (test.operator in ("in", "==")) and not taint.of(test.operands[1])
    if isinstance(test, ir.Operation) and test.operator in ("<=", "-"):  # `set(text) <= ALLOWED`
        given, allowed = test.operands
        is_a_set = isinstance(given, ir.Call) and syntax.last_name(given.callee) == "set"
        return is_a_set and truth == (test.operator == "<=") and not taint.of(allowed)
    if isinstance(test, ir.Call) and syntax.last_name(test.callee) in ("any", "some") and not truth:
        return any(isinstance(part, ir.Operation) and part.operator == "not in" for part in ir.walk(test))
    return truth and isinstance(test, ir.Call) and _MATCHES.fullmatch(syntax.last_name(test.callee)) is not None


def _words(node: ir.Node, frame: Frame) -> Iterator[str]:
    yield from texts_in(node, frame)
    for part in ir.walk(node):
        if isinstance(part, ir.Opaque):  # a regular expression
            yield frame.scope.lines[part.line - 1]
        elif isinstance(part, ir.Name):
            value = expressions.evaluate(part, frame)
            yield from filter(None, map(values.text, options.elements(value)))
            if (expr := values.origin(value)) is not None and isinstance(expr.node, ir.Call):
                yield from texts_in(expr.node, expr.frame)
