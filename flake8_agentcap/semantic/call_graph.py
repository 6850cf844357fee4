"""The project's one call graph. Its edges are found when they are asked for, from either end."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.frontend import Usage
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.dispatch import Resolution, suggests_class
from flake8_agentcap.semantic.inference import calls, classes, expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import Closure, Instance
from flake8_agentcap.semantic.program import Program, project_wide, readable, rough_project_wide
from flake8_agentcap.semantic.references import CallSite, References
from flake8_agentcap.semantic.scopes import Scope

_MAX_BELOW = 100


class Edge(NamedTuple):
    site: CallSite
    callee: Scope


@rough_project_wide
def callers(program: Program, function: ir.Function | ir.Class, home: Scope) -> list[CallSite]:
    """The calls that may run the function, or build the class, which is defined in the scope `home`."""
    sites = References(program, partial(plain_callers, program)).follow([(function, home)])
    return [site for site in sites if _fits(site, function)]


@rough_project_wide
def plain_callers(program: Program, function: Scope) -> list[CallSite]:
    """Those that do not get the function as the result of another. So following a result never leads in a circle."""
    if function.outer is None:
        return []
    sites = References(program, lambda _: ()).follow([(function.function, function.outer)])
    return [site for site in sites if _fits(site, function.function)]


def _fits(site: CallSite, function: ir.Function | ir.Class) -> bool:
    """Where only the name is the same, the arguments must at least fit."""
    if site.resolution is not Resolution.NAME or site.kind != "call" or isinstance(function, ir.Class):
        return True
    return _takes(function, site.call, site.scope.module.language)


def _takes(function: ir.Function, call: ir.Call, language: str) -> bool:
    parameters, items = function.parameters, call.items
    if any(one.spread for one in parameters) or any(one.spread for one in items):
        return True
    names = {parameter.name for parameter in parameters}
    is_strict = language == "python"  # JavaScript drops an argument too many
    required = sum(parameter.default is None for parameter in parameters) if is_strict else 0
    most = len(names) if is_strict else len(names) + 1
    return required <= len(items) <= most and all(item.name in (None, *names) for item in items)


def callers_of(program: Program, scope: Scope) -> list[CallSite]:
    if scope.outer is None:
        return []
    is_constructor = scope.owner is not None and scope.function.name == classes.INITIALISER
    built = callers(program, scope.owner, scope.outer) if is_constructor and scope.owner else []
    return [*callers(program, scope.function, scope.outer), *(site for site in built if site.kind == "call")]


def only_listens(site: CallSite) -> bool:
    """Whether the call keeps the function for an event, as against running it."""
    return site.kind == "callback" and name_suggests("adds_listener", syntax.last_name(site.call.callee))


def callees(call: ir.Call, frame: Frame) -> list[Frame]:
    """A frame for each function that the call is known to run: by its value, or as an override."""
    found = {entered.scope: entered for entered in calls.entered(call, frame)}
    if isinstance(call.callee, ir.Member) and call.callee.name is not None:
        for root in values.roots(expressions.evaluate(call.callee.owner, frame)):
            if isinstance(root, Instance) and root.invocation is None:
                for method in frame.context.program.hierarchy.overrides(root.kind.node, call.callee.name):
                    outer = frame.context.frame(method.outer or method)
                    if entered := calls.enter(Closure(method, outer), values.Invocation(call, frame)):
                        found.setdefault(method, entered)
    return [entered for entered in found.values() if len(found) == 1 or not is_abstract(entered.scope)]


def is_abstract(method: Scope) -> bool:
    statements = [node for node in method.body.statements if not isinstance(node, ir.Literal | ir.Opaque)]
    return method.owner is not None and all(isinstance(node, ir.Raise) for node in statements)


def handed_functions(call: ir.Call, frame: Frame) -> Iterator[Closure]:
    """The project's functions that are among the call's own arguments."""
    for item in call.items:
        if isinstance(item.value, ir.Function | ir.Name | ir.Member) and not syntax.is_target(item.value):
            yield from (r for r in values.roots(expressions.evaluate(item.value, frame)) if isinstance(r, Closure))


def decorators_of(program: Program, function: Scope) -> Iterator[Scope]:
    """The project's own, whose code runs around each call of the function."""
    frame = program.context().frame(function.outer or function)
    for mark in function.function.decorators:
        yield from (one.scope for one in functions_of(expressions.evaluate(syntax.callee_of(mark), frame)))


def may_be_a_method(program: Program, call: ir.Call) -> bool:
    """Whether one of the project's classes has a method that the call's name and arguments fit."""
    assigns = (node.parent for node, _ in program.mentions(syntax.last_name(call.callee), Usage.DEFINES))
    members = (one.value for one in assigns if isinstance(one, ir.Assign) and isinstance(one.parent, ir.Class))
    return any(isinstance(one, ir.Function) and _takes(one, call, program.catalog.language) for one in members)


@project_wide
def namesakes(program: Program, name: str) -> list[Scope]:
    """The project's methods of that name, and the functions that records have under it, but for abstract ones."""
    tops = program.modules_naming(name, usage=Usage.DEFINES)
    inner = (one for scope in readable(tops, [name]) for one in scope.index.inner.values())
    members = (one for one in inner if one.owner or isinstance(one.function.parent, ir.Item))
    return [one for one in members if one.function.name == name and not is_abstract(one)]


def is_named_after(site: CallSite, callee: Scope) -> bool:
    """Whether an unknown receiver is called as the callee's class is, as `self.agent` is for `CodingAgent`."""
    owner = site.call.callee.owner if isinstance(site.call.callee, ir.Member) else site.call.callee
    return callee.owner is not None and suggests_class(owner, callee.owner)


def frame_of(function: Closure) -> Frame:
    """For any call of it."""
    return calls.enter(function, None) or function.outer.context.frame(function.scope)


def functions_of(value: values.Value) -> Iterator[Closure]:
    """The function that the value is, or the methods of its class."""
    for root in values.roots(value):
        if isinstance(root, Closure):
            yield root
        elif isinstance(root, values.Partial):
            yield from functions_of(root.callee)
        elif isinstance(root, Instance | values.ClassValue):
            yield from classes.methods(root.kind if isinstance(root, Instance) else root, root)


def below(frame: Frame) -> Iterator[Frame]:
    """The frame, its inner functions, and all that they call: the nearest first, as far as the work is worth."""
    pending, seen = [frame], {frame.scope}
    for outer in islice(pending, _MAX_BELOW):
        for current in (outer.inner(scope) for scope in outer.scope.within()):
            yield current
            for callee in (found for call in current.scope.index.calls for found in callees(call, current)):
                if callee.scope not in seen:
                    seen.add(callee.scope)
                    pending.append(callee)
