"""Calls that switch a framework's sandbox or its permission prompts off."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, uses
from flake8_agentcap.analysis.tools import approvals
from flake8_agentcap.analysis.tools.discovery import holders_among
from flake8_agentcap.analysis.tools.external_approval import asks_outside_tools
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.model import Unsafe
from flake8_agentcap.semantic.callers import Caller, in_each_context
from flake8_agentcap.semantic.inference.context import InferenceContext
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.semantic.scopes import Scope


def unisolated(program: Program, calls: Sequence[Caller]) -> Iterator[tuple[ir.Call, Scope, Unsafe]]:
    for call, scope in calls:
        for use in uses.made_by(program.catalog.unsafe, call, program.context().frame(scope)):
            if _is_always_off(program, use.spec, call, scope) and not _is_approved(program, use, calls):
                yield call, scope, use.spec


def _is_always_off(program: Program, spec: Unsafe, call: ir.Call, scope: Scope) -> bool:
    """For every caller: where only some switch it off, the user has a choice."""

    def ask(context: InferenceContext) -> bool | None:
        made = uses.made_by(program.catalog.unsafe, call, context.frame(scope))
        use = next((found for found in made if found.spec is spec), None)
        if use is None:
            return False
        answers = [options.test(use, when) for when in spec.when]
        if False in answers:
            return False
        excused = options.any_true(use, spec.unless)
        return False if excused else None if None in answers or excused is None else True

    return all(in_each_context(program, scope, ask, lambda answer: answer is None))


def _is_approved(program: Program, use: Use[Unsafe], calls: Sequence[Caller]) -> bool:
    spec = use.spec
    if any(name in program.top.module.source.text for name in spec.unless_named):
        return True
    if not spec.tool:
        return False
    is_asked = any(approvals.may_approve(holder, spec.tool) for holder in holders_among(program, calls))
    return is_asked or asks_outside_tools(program, program.top)
