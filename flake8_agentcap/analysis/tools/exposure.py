"""The tools of one file that can do harm with nobody asked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import counting, syntax, uses
from flake8_agentcap.analysis.callers import Caller
from flake8_agentcap.analysis.candidates import calls_named, catalogued
from flake8_agentcap.analysis.flow import classes, expressions, values
from flake8_agentcap.analysis.flow.values import ClassValue, Closure
from flake8_agentcap.analysis.program import Program
from flake8_agentcap.analysis.runs.finding import sharers
from flake8_agentcap.analysis.runs.surroundings import consuming_loops
from flake8_agentcap.analysis.scopes import Scope
from flake8_agentcap.analysis.tools import approvals, definitions
from flake8_agentcap.analysis.tools.actions import DELETES_ONE, RUNS
from flake8_agentcap.analysis.tools.definitions import ToolValue
from flake8_agentcap.analysis.tools.dispatch import dispatched
from flake8_agentcap.analysis.tools.effects import Effect, effects, inputs_of
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.model import Entry, Tool

Holder = Use[Entry] | Use[Tool]  # an agent, or a set of tools
_DECORATED = re.compile(r"^\s*@\w", re.MULTILINE)
_MAY_DEFINE_TOOL = re.compile(r"@[\w.]*(?:tool|function|register)|\bclass\s.*Tool")
_QUESTION = re.compile(r"(?i)approv|confirm|interrupt|y/n|yes/no|allow\b|proceed")


class Hazard(NamedTuple):
    node: ir.Node
    scope: Scope
    name: str
    effect: Effect
    framework: str
    is_node: bool = False


class _Defined(NamedTuple):
    tool: ToolValue
    node: ir.Node
    scope: Scope
    framework: str


def hazards(program: Program, calls: Sequence[Caller], *, may_dispatch: bool) -> Iterator[Hazard]:
    seen: set[Scope] = set()
    for tool, node, scope, framework in _defined(program, calls):
        if tool.function is None or (tool.function.scope in seen and isinstance(node, ir.Function)):
            continue
        seen.add(tool.function.scope)
        for effect in harms(effects(counting.frame_of(tool.function), inputs_of(tool.function.scope.function))):
            threshold = None if effect.kind == RUNS else program.settings.approval_threshold
            if not approvals.is_approved_itself(tool, threshold) and not _holders_ask(
                program, tool, node, scope, threshold
            ):
                yield Hazard(node, scope, tool.name, effect, framework)
    yield from _hand_dispatched(program, seen) if may_dispatch else ()


def harms(found: list[Effect]) -> list[Effect]:
    """The first unapproved effect of each kind that matters."""
    harmful = [effect for effect in found if not effect.is_approved and effect.kind != DELETES_ONE]
    return list({effect.kind: effect for effect in reversed(harmful)}.values())


def holders_among(program: Program, calls: Sequence[Caller]) -> Iterator[Holder]:
    catalog = program.catalog
    for call, scope in calls:
        frame = program.world().frame(scope)
        yield from uses.made_by(catalog.entries, call, frame, catalog.entry_endings)
        yield from (use for use in uses.made_by(catalog.tools, call, frame) if use.spec.tools)
        if syntax.last_name(call.callee) in catalog.run_methods:
            yield from uses.run_by(call, frame)


def _defined(program: Program, calls: Sequence[Caller]) -> Iterator[_Defined]:
    catalog, top = program.catalog, program.top
    for scope in top.within(_MAY_DEFINE_TOOL):
        frame = program.world().frame(scope)
        for function, inner in scope.index.inner.items():
            names = (syntax.last_name(getattr(mark, "callee", mark)) for mark in function.decorators)
            if any(catalog.tools.has_last_name(name) or "tool" in name.lower() for name in names):
                tool = definitions.from_function(Closure(inner, frame))
                yield from [_Defined(tool, function, scope, tool.makers[0].spec.framework.name)] if tool.makers else ()
        for kind in (ClassValue(node, frame) for node in scope.index.classes):
            yield from (
                _in_class(kind)
                if any("Tool" in syntax.spelled(getattr(b, "owner", b)) + syntax.spelled(b) for b in kind.node.bases)
                else ()
            )
    for call, scope in calls:
        for maker in uses.made_by(catalog.tools, call, program.world().frame(scope)):
            if not maker.spec.tools and maker.instance is None:
                yield from (_placed(tool, call, scope, maker) for tool in definitions.from_maker(maker) if tool)
    for holder in holders_among(program, calls):
        where = holder.origin if holder.origin and holder.origin.frame.scope.path == top.path else None
        for tool in definitions.tools_of(holder)[0] if where else ():
            if where and all(maker.spec.tools for maker in tool.makers):
                yield _placed(tool, where.call, where.frame.scope, holder)


def _in_class(kind: ClassValue) -> Iterator[_Defined]:
    instance = kind.frame.world.instance(kind.node, kind.frame)
    for maker in uses.held_in(kind.frame.world.program.catalog.tools, instance):
        for method in classes.methods(kind, instance):
            function = method.scope.function
            if function.name in maker.spec.methods and method.scope.owner is kind.node:
                name = (
                    values.text(classes.field(instance, "name", None))
                    if isinstance(instance, values.Instance)
                    else None
                )
                yield _Defined(
                    ToolValue(method, name or kind.node.name), function, kind.frame.scope, maker.spec.framework.name
                )


def _placed(tool: ToolValue, call: ir.Call, scope: Scope, holder: Holder) -> _Defined:
    """At the function's definition if that is in this file, unless the call is what defines the tool."""
    home = tool.function.scope if tool.function else None
    is_defining = scope.module.language != "python" and isinstance(holder.spec, Tool) and not holder.spec.tools
    if home is not None and home.outer is not None and home.path == scope.path and not is_defining:
        return _Defined(tool, home.function, home.outer, holder.spec.framework.name)
    return _Defined(tool, call, scope, holder.spec.framework.name)


def _holders_ask(program: Program, tool: ToolValue, node: ir.Node, scope: Scope, threshold: int | None) -> bool:
    """Whether every agent that is given the tool asks a person first."""
    tops = list(sharers(program, node, scope))
    if any(_has_asking_hook(program, top) for top in tops):
        return True
    agents: dict[object, bool] = {}
    may_hold = is_loose = False
    for top in tops:
        wanted = program.leads(top.path).calls
        for holder in holders_among(program, list(catalogued(program, calls_named(top, wanted)))):
            tools, complete = definitions.tools_of(holder)
            same = [
                held for held in tools if held.function and tool.function and held.function.scope is tool.function.scope
            ]
            name = same[0].name if same else tool.name
            asks = approvals.may_approve(holder, name, threshold) or _consumer_asks(holder)
            asks = asks or any(approvals.is_approved_itself(held, threshold) for held in same)
            if same and isinstance(holder.spec, Entry):
                key = holder.origin.call if holder.origin else holder
                agents[key] = agents.get(key, False) or asks
            is_loose |= bool(same) and isinstance(holder.spec, Tool)
            may_hold |= asks and (bool(same) or not complete)
    if agents and not (is_loose and may_hold):
        return all(agents.values())
    return may_hold or any(asks_outside_tools(program, top) for top in tops)


def _consumer_asks(holder: Holder) -> bool:
    loops = consuming_loops(holder.made.call, holder.made.frame) if holder.made else ()
    return any(approvals.asks_person(node) for loop in loops for node in ir.walk(*loop.body))


def _has_asking_hook(program: Program, top: Scope) -> bool:
    hooks = program.catalog.hooks
    for scope in top.within(_DECORATED):
        frame = program.world().frame(scope)
        for function, inner in scope.index.inner.items():
            marks = (getattr(mark, "callee", mark) for mark in function.decorators)
            named = (expressions.evaluate(mark, frame) for mark in marks if hooks.has_last_name(syntax.last_name(mark)))
            is_hook = any(hooks.find(found.name) for value in named for found in classes.foreigns(value))
            if is_hook and approvals.hook_asks(Closure(inner, frame)):
                return True
    return False


def asks_outside_tools(program: Program, top: Scope) -> bool:
    """Whether the code that drives the tools, a loop or a graph of the user's own, asks for approval anywhere."""
    if re.search(r"interrupt_?[bB]efore\s*[=:]", top.module.source.text):
        return True
    for scope in top.within(_QUESTION):
        owner = scope.function.parent.parent if scope.function.parent else None
        marks = [
            *scope.function.decorators,
            *(syntax.ancestors(owner) if isinstance(owner, ir.Record | ir.Call) else ()),
            owner,
        ]
        if any("tool" in syntax.spelled(mark).lower() for mark in marks if mark is not None):
            continue
        for call in filter(approvals.asks_person, scope.index.calls):
            words = [syntax.spelled(call.callee), *(str(n.value) for n in ir.walk(call) if isinstance(n, ir.Literal))]
            if _QUESTION.search(" ".join(words)):
                return True
    return False


def _hand_dispatched(program: Program, seen: set[Scope]) -> Iterator[Hazard]:
    for frame, seeds, at, dispatcher in dispatched(program):
        scope = frame.scope
        node: ir.Node
        if isinstance(at, ir.If):
            found = [e for part in at.body for e in effects(frame, seeds, part) if e.spot.frame.scope is scope]
            is_own = scope.outer is not None and not scope.index.loops
            node, home = (scope.function, scope.outer or scope) if is_own else (at, scope)
        elif scope not in seen:
            seen.add(scope)
            found = effects(frame, seeds)
            is_here = scope.path == dispatcher.scope.path and scope.outer is not None
            node, home = (scope.function, scope.outer or scope) if is_here else (at, dispatcher.scope)
        else:
            continue
        harmful = harms(found)
        if harmful and not _dispatcher_asks(program, dispatcher.scope):
            yield from (Hazard(node, home, scope.function.name, effect, "hand-written") for effect in harmful)


def _dispatcher_asks(program: Program, dispatcher: Scope) -> bool:
    """Whether the dispatching function, or one that calls it, asks for approval."""
    name = dispatcher.function.name
    around = [dispatcher, *(scope for _, scope in calls_named(program.top, [name] if name else []))]
    for call in (call for scope in around for call in scope.index.calls if approvals.asks_person(call)):
        words = [syntax.spelled(call.callee), *(str(n.value) for n in ir.walk(call) if isinstance(n, ir.Literal))]
        if _QUESTION.search(" ".join(words)) or "permission" in words[0].lower():
            return True
    return False
