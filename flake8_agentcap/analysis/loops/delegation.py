"""Re-entry in which the inner run is set up otherwise than the outer, so that it may not be able to go deeper."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Set

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import call_graph, roles, syntax
from flake8_agentcap.semantic.call_graph import Edge
from flake8_agentcap.semantic.inference import arguments, calls, classes, values
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.semantic.scopes import Scope

_Setting = tuple[str, ir.Node]  # a parameter or a field, and what it is given


def is_set_up_anew(program: Program, edges: list[Edge]) -> bool:
    """Whether a call in the ring changes the tools that are offered, or a field that decides whether to go round."""
    members = dict.fromkeys(edge.callee for edge in edges)
    offered = {name for scope in members for name in _names_behind(_offers(scope), scope)}
    deciding = {name for site, _ in edges for name in _names_behind(site.scope.tests_before(site.call), site.scope)}
    owners = {edge.site.scope.owner for edge in edges if edge.site.scope.index.loops}
    built = (setting for scope in members for setting in _of_new_objects(program, scope, owners))
    if any(name in offered | deciding or name_suggests("tool_offer", name) for name, _ in built):
        return True
    return any(_differs(program, call, members, offered) for call in _calls_of(program, edges))


def _calls_of(program: Program, edges: list[Edge]) -> Iterator[tuple[ir.Call, Scope, Scope]]:
    """The ring's own calls, and those by which its functions have something built. Each with its scope and callee."""
    yield from ((site.call, site.scope, callee) for site, callee in edges if site.kind == "call")
    members = dict.fromkeys(edge.callee for edge in edges)
    for scope in members:
        for call, found in roles.calls_in(program.view_of(scope), scope).items():
            if isinstance(call.parent, ir.Assign) or _awaits_a_member(program, call, scope, members):
                yield from ((call, scope, factory) for factory in found.functions if factory not in members)


def _awaits_a_member(program: Program, call: ir.Call, scope: Scope, ring: Collection[Scope]) -> bool:
    """As `agent = await Agent.create(…)` does. Most of what a ring awaits is a reply, not something that it runs."""
    if not isinstance(syntax.consumer(call), ir.Assign):
        return False
    made = values.roots(calls.result(call, program.context().frame(scope)))
    kinds = (kind for one in made if isinstance(one, values.Instance) for kind in classes.lineage(one.kind)[0])
    return not {member.owner for member in ring}.isdisjoint(kind.node for kind in kinds)


def _differs(program: Program, made: tuple[ir.Call, Scope, Scope], ring: Collection[Scope], offered: Set[str]) -> bool:
    """Whether the call decides the tools otherwise than the callers outside the ring do."""
    call, scope, callee = made
    names = offered if callee in ring else _names_behind(_offers(callee), callee)
    deciding = (one for one in _given(call, callee.function) if one[0] in names or name_suggests("tool_choice", one[0]))
    given = ((name, _value_of(value, scope)) for name, value in deciding)
    if not (changed := {(name, syntax.shape(value)) for name, value in filter(_is_new, given)}):
        return False
    others = [site for site in call_graph.callers_of(program, callee) if site.scope not in ring]
    usual = {
        (name, syntax.shape(_value_of(value, site.scope)))
        for site in others
        for name, value in _given(site.call, callee.function)
    }
    return bool(others or callee in ring) and not changed <= usual


def _value_of(node: ir.Node, scope: Scope) -> ir.Node:
    """What a variable is given, where that happens once and it is no parameter."""
    is_a_parameter = any(one.name == syntax.dotted(node) for one in scope.function.parameters)
    given = [event.value for event in scope.index.events.get(syntax.dotted(node), ()) if event.rebinds]
    return given[0] if len(given) == 1 and given[0] is not None and not is_a_parameter and scope.outer else node


def _offers(scope: Scope) -> Iterator[ir.Node]:
    items = (node for node in scope.nodes if isinstance(node, ir.Item))
    return (item.value for item in items if name_suggests("tool_offer", item.name or syntax.last_name(item.value)))


def _names_behind(nodes: Iterable[ir.Node], scope: Scope) -> set[str]:
    """Those in the expressions, in what their variables are given, and in the tests that choose among that."""
    parts = list(ir.walk(*nodes))
    events = (event for part in parts for event in scope.index.events.get(syntax.dotted(part), ()))
    for event in [event for event in events if event.rebinds and not isinstance(event.value, ir.Call | None)]:
        tests = (syntax.condition_of(construct) for construct, _ in event.guards)
        parts += ir.walk(*filter(None, (event.value, *tests)))
    whole = (part for part in parts if not isinstance(part.parent, ir.Member) and not _is_of_a_result(part, scope))
    return {syntax.last_name(part).lstrip("_#") for part in whole} - {""}


def _is_of_a_result(node: ir.Node, scope: Scope) -> bool:
    """A field of the model's reply, or of one of its parts, is no setting."""
    variable, path = scope.variable(node) or ("", ())
    elements = (target for loop in scope.index.loops for target in syntax.targets(loop.target))
    given = (event.value for event in scope.index.events.get(variable, ()) if event.rebinds and event.value)
    is_awaited = any(syntax.without_await(value) is not value for value in given)
    return bool(path) and (is_awaited or variable in map(syntax.dotted, elements))


def _of_new_objects(program: Program, scope: Scope, owners: Set[ir.Class | None], depth: int = 2) -> Iterator[_Setting]:
    """Also of those that a wrapper's constructor builds. The `owners` are the classes of the agent itself."""
    frame = program.context().frame(scope)
    for call in (call for call in scope.index.calls if syntax.last_name(call.callee)[:1].isupper()):
        for kind in (target for target, _ in calls.targets(call, frame) if isinstance(target, values.ClassValue)):
            made = classes.method(values.Instance(kind, None), classes.INITIALISER)
            yield from filter(_is_new, _given(call, made.scope.function if made else None))
            named = (scope.index.events.get(syntax.dotted(item.value), ()) for item in call.items)
            records = (event.value for events in named for event in events if isinstance(event.value, ir.Record))
            entries = ((item.name, item.value) for record in records for item in record.items if item.name)
            yield from filter(_is_new, entries)
            if made is not None and depth > 1 and made.scope.owner not in owners:
                yield from _of_new_objects(program, made.scope, owners, depth - 1)


def _given(call: ir.Call, function: ir.Function | None) -> Iterator[_Setting]:
    """The entries of a record of options count as arguments."""
    for item in call.items:
        if isinstance(item.value, ir.Record):
            yield from ((entry.name, entry.value) for entry in item.value.items if entry.name)
        elif name := item.name or (function and arguments.parameter_for(item, call, function)):
            yield name, item.value


def _is_new(setting: _Setting) -> bool:
    """As against what is only handed on, like `tools=self.tools`."""
    name, value = setting
    return syntax.last_name(value).lstrip("_#") != name
