"""What a tool or a node does with the model's input, in itself and in its helpers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis.tools import commands, sanitizers
from flake8_agentcap.analysis.tools.actions import acts
from flake8_agentcap.analysis.tools.approval_flow import approval_before
from flake8_agentcap.analysis.tools.approval_graph import Case
from flake8_agentcap.analysis.tools.results import drops_its_input
from flake8_agentcap.analysis.tools.sinks import DELETES_MANY, DELETES_ONE, RUNS, WRITTEN_SQL, Guard
from flake8_agentcap.analysis.tools.taint import CLEAN, PROGRAM, Sources, Taint
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import arguments, calls
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import BoundExpr
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.roles import role_of
from flake8_agentcap.semantic.scopes import Scope

MAX_HELPER_DEPTH = 4


class Effect(NamedTuple):
    kind: str
    how: str
    power: str
    guard: Guard
    expr: BoundExpr
    sources: Sources


def inputs_of(function: ir.Function) -> dict[str, Sources]:
    """The parameters that the model fills in."""
    return {
        parameter.name: frozenset({parameter.name})
        for parameter in function.parameters
        if not _is_injected(parameter, function) and not _is_harmless(parameter.annotation)
    }


def _is_injected(parameter: ir.Parameter, function: ir.Function) -> bool:
    types = [syntax.last_name(part) for part in ir.walk(parameter.annotation)] if parameter.annotation else []
    is_only_one = len(function.parameters) == 1 and not types
    return any(name.startswith("Injected") for name in types) or (
        name_suggests("injected", parameter.name) and not is_only_one
    )


def _is_harmless(annotation: ir.Node | None) -> bool:
    """A choice among the program's own words."""
    return isinstance(annotation, ir.Member) and syntax.last_name(annotation.owner) == "Literal"


def effects(frame: Frame, seeds: Mapping[str, Sources], depth: int = 0) -> list[Effect]:
    if not frame.context.spend():
        return []
    taint = _taint_of(frame.context.program, frame.scope, frozenset(seeds.items()))
    found: list[Effect] = []
    for scope in taint.scopes:
        inner = frame.inner(scope)
        for call in (*scope.index.calls, *scope.index.handed_calls):
            made = (
                in_place(effect, call, inner, frame, Case(taint, None))
                for effect in _made_by(call, inner, taint, depth)
            )
            found += made
    return found


@memoized
def _taint_of(program: Program, scope: Scope, seeds: frozenset[tuple[str, Sources]]) -> Taint:
    return Taint(scope, dict(seeds), drops=partial(drops_its_input, program, list(scope.within())))


def _made_by(call: ir.Call, frame: Frame, taint: Taint, depth: int) -> Iterator[Effect]:
    for harm, sources in acts(call, frame, taint):
        yield Effect(*harm, BoundExpr(call, frame), sources)
    if (
        depth >= MAX_HELPER_DEPTH
        or not (depth == 0 or any(map(taint.of, call.items)))
        or name_suggests("inert", syntax.spelled(call.callee))
    ):
        return
    for entered in calls.entered(call, frame):
        function = entered.scope.function
        if entered.scope not in taint.scopes:
            given = ((arguments.parameter_for(item, call, function), taint.of(item)) for item in call.items)
            seeds = {name: sources for name, sources in given if name and sources}
            seeds |= dict.fromkeys(_clean_fields(call, function, frame, taint), CLEAN) if seeds else {}
            seeds |= inputs_of(function) if any(item.spread and taint.of(item) for item in call.items) else {}
            yield from effects(entered, seeds, depth + 1)


def _clean_fields(call: ir.Call, function: ir.Function, frame: Frame, taint: Taint) -> Iterator[str]:
    """`options.command` for `run({command: "ls", folder})`."""
    for given in call.items:
        name = arguments.parameter_for(given, call, function)
        if name and not commands.program_sources(given.value, frame, taint):
            yield f"{name}.{PROGRAM}"
        fields = given.value.items if isinstance(given.value, ir.Record) else []
        if fields and all(field.name for field in fields) and name:
            yield from (f"{name}.{field.name}" for field in fields if not taint.of(field))


def _are_numbers(sources: Sources, function: ir.Function) -> bool:
    declared = {parameter.name: parameter.annotation for parameter in function.parameters}
    kinds = [syntax.last_name(annotation) if (annotation := declared.get(source)) else "" for source in sources]
    return bool(kinds) and all(kind in ("int", "float", "bool", "number") for kind in kinds)


def in_place(effect: Effect, call: ir.Call, inner: Frame, outer: Frame, case: Case, *, asks: bool = True) -> Effect:
    """The effect, given what stands around the call that has it. Without `asks`, approval is left aside."""
    threshold, taint = inner.context.program.settings.approval_threshold, case.taint
    collection = taint.repeats_over(call, inner.scope)
    if effect.kind == DELETES_ONE and collection is not None:
        effect = effect._replace(kind=DELETES_MANY, how=f"{effect.how} for each item of a list")
    if effect.guard != "none":
        return effect
    if effect.kind == RUNS and _are_numbers(effect.sources, outer.scope.function):
        return effect._replace(guard="limit")
    if role_of(call, inner) == "isolates" or name_suggests("sandbox", syntax.spelled(call.callee)):
        return effect._replace(guard="sandbox")
    node: ir.Node = call
    scope = inner.scope
    while True:
        frame = outer.inner(scope)
        if effect.sources and (effect.kind == RUNS or effect.how == WRITTEN_SQL.how):
            each = (frozenset({source}) for source in effect.sources)
            is_a_line = effect.kind == RUNS and not effect.how.startswith(commands.STARTS_A_PROGRAM)
            vets = partial(sanitizers.is_vetted, is_sql=effect.kind != RUNS, is_a_line=is_a_line)
            if all(vets(node, one, frame, taint) for one in each):
                return effect._replace(guard="limit")
        elif effect.kind == DELETES_MANY and sanitizers.is_small(node, collection, frame, threshold):
            return effect._replace(guard="limit")
        case = case._replace(threshold=None if effect.kind == RUNS else threshold, harmful=effect.sources)
        guard = approval_before(node, frame, case) if asks else None
        if guard is not None and guard != "none":
            return effect._replace(guard=guard)
        if scope is outer.scope or scope.outer is None:
            return effect
        node, scope = scope.function, scope.outer
