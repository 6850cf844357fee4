"""Calls that switch a framework's sandbox or permission prompts off, or hand the model its own dangerous tools."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, uses
from flake8_agentcap.analysis.candidates import framework_calls
from flake8_agentcap.analysis.runs.usages import sharers
from flake8_agentcap.analysis.tools import approvals
from flake8_agentcap.analysis.tools.discovery import holders_among
from flake8_agentcap.analysis.tools.external_approval import asks_outside_tools
from flake8_agentcap.analysis.tools.sinks import WEAKEST_FIRST, Guard
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.model import Unsafe
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.callers import Caller, in_each_context
from flake8_agentcap.semantic.inference import classes
from flake8_agentcap.semantic.inference.context import InferenceContext
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.scopes import Scope


class BuiltInTool(NamedTuple):
    call: ir.Call
    scope: Scope
    spec: Unsafe
    guard: Guard


def unisolated(
    program: Program, calls: Sequence[Caller], does: str = "runs"
) -> Iterator[tuple[ir.Call, Scope, Unsafe]]:
    """Those to report, one for each call."""
    reported: set[ir.Call] = set()
    for call, scope, spec, guard in built_in_tools(program, calls):
        if (
            guard == "none"
            and spec.does == does
            and call not in reported
            and (program.settings.strict or not spec.strict)
        ):
            reported.add(call)
            yield call, scope, spec


def built_in_tools(program: Program, calls: Sequence[Caller]) -> Iterator[BuiltInTool]:
    """Guarded or not."""
    for call, scope in calls:
        for use in uses.made_by(program.catalog.unsafe, call, program.context().frame(scope)):
            guard = _weakest_guard(program, use.spec, call, scope)
            if guard in ("none", "unproven") and _is_approved_elsewhere(program, use.spec, call, scope):
                guard = "approval"
            if guard is not None:
                yield BuiltInTool(call, scope, use.spec, guard)


@memoized
def _weakest_guard(program: Program, spec: Unsafe, call: ir.Call, scope: Scope) -> Guard | None:
    """One caller that leaves it unguarded is enough."""

    def ask(context: InferenceContext) -> Guard | None:
        made = uses.made_by(program.catalog.unsafe, call, context.frame(scope))
        return next((_guard(use) for use in made if use.spec is spec), None)

    answers = in_each_context(program, scope, ask, lambda answer: answer == "unproven")
    return next((guard for guard in WEAKEST_FIRST if guard in answers), None)


def _guard(use: Use[Unsafe]) -> Guard | None:
    """None where the model does not get the tool."""
    spec = use.spec
    given = [options.test(use, when) for when in spec.when]
    if False in given or (withheld := options.any_true(use, spec.unless)):
        return None
    if sandboxed := options.any_true(use, spec.sandboxed_if):
        return "sandbox"
    if approved := options.any_true(use, spec.approved_if):
        return "approval"
    return "unproven" if None in (*given, withheld, sandboxed, approved) or _is_replaced(use) else "none"


def _is_replaced(use: Use[Unsafe]) -> bool:
    """Whether a subclass has its own method in place of the one that acts, and asks first or never hands over."""
    for method in classes.methods(use.instance.kind, use.instance) if use.instance else ():
        if (name := method.scope.function.name) in use.spec.methods:
            hands_over = any(syntax.dotted(call.callee) == f"super.{name}" for call in method.scope.index.calls)
            if not hands_over or approvals.hook_asks(method):
                return True
    return False


def _is_approved_elsewhere(program: Program, spec: Unsafe, call: ir.Call, scope: Scope) -> bool:
    """By an agent, or by the code that drives it, in any file that can get hold of the tool."""
    for top in sharers(program, call, scope) if spec.tool else ():
        holders = holders_among(program, framework_calls(program, top))
        if any(approvals.may_approve(holder, spec.tool) for holder in holders) or asks_outside_tools(program, top):
            return True
    return False
