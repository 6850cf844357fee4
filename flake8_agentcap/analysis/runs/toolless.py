"""Whether everything that an agent is given, besides its list of tools, is known to add none."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.runs.ignored_options import is_turn_cap
from flake8_agentcap.analysis.runs.usages import sharers
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.catalog.model import Entry, Option
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.inference import arguments, classes, containers, expressions, members, mutations, values
from flake8_agentcap.semantic.inference.values import ClassValue, Closure, Const, External, Instance, Value
from flake8_agentcap.semantic.program import Program, rough_project_wide
from flake8_agentcap.semantic.scopes import Scope

_TOOLS = "tools"


def gets_no_other_tools(use: Use[Entry]) -> bool:
    """With no `toolless`, the entry's `tools` and `loops_with` are all the places that can hold one."""
    entry = use.spec
    extras = (options.read(use, option) for option in entry.loops_with)
    if use.undescribed or not all(values.is_missing(value) or options.is_set(value) is False for value in extras):
        return False
    if not entry.toolless:
        return True
    records = [options.read(use, place) for place in _records(entry)]
    objects = (made for record in records for made in classes.externals(record))
    if not all(_is_of_a_known_class(made, entry) for made in objects):
        return False
    return all(_adds_no_tool(use, key, value) for key, value in _arguments(use, records))


def may_get_tools_elsewhere(use: Use[Entry]) -> bool:
    """From a function outside the project that is handed the agent, or from a file that imports it."""
    agents = (use.holder, *(options.read(use, place) for place in _records(use.spec)))
    return any(_may_be_equipped(use, agent) for agent in agents)


def _may_be_equipped(use: Use[Entry], agent: Value) -> bool:
    entry, program = use.spec, use.frame.context.program
    handed = (mutations.after_call(layer) for layer in values.layers(agent) if isinstance(layer, values.Passed))
    changes = (layer for value in handed for layer in values.layers(value) if isinstance(layer, values.Updated))
    if entry.setters and any(change.key is None for change in changes):
        return True
    places = [*entry.tools, *entry.loops_with]
    names = {place.last_name for place in places} | ({place.role for place in places} & {*entry.setters})
    for made in filter(None, (found.invocation for found in classes.externals(agent))):
        home = made.frame.scope
        others = (top for top in sharers(program, made.call, home) if top not in (home.top, use.frame.scope.top))
        for scope in (scope for top in others for scope in top.within(names)):
            frame = program.context().frame(scope)
            named = (node for node in scope.nodes if isinstance(node, ir.Member) and node.name in names)
            owners = (expressions.evaluate(node.owner, frame) for node in named if _is_a_change(node, entry))
            found = (one.invocation for owner in owners for one in classes.externals(owner))
            if any(one is not None and one.call is made.call for one in found):
                return True
    return False


def _is_a_change(member: ir.Member, entry: Entry) -> bool:
    is_added_to = isinstance(member.parent, ir.Member) and member.parent.name in mutations.LIST_METHODS
    return is_added_to or member.name in entry.setters or syntax.is_target(member)


def _records(entry: Entry) -> set[Option]:
    """The places of the options of the agent itself, and of its run."""
    depth = 0 if entry.framework.language == "python" else 1
    outermost = (place for place in entry.watch if len(place.keys) == depth and place.role in ("", "run"))
    return {*outermost, *(place.container for place in entry.tools if place.role in ("", "run"))}


def _arguments(use: Use[Entry], records: list[Value]) -> Iterator[tuple[str, Value]]:
    for record in records:
        yield from ((key, members.option(record, key)) for key in options.written_keys(record))
    assigned = (layer.key for layer in values.layers(use.holder) if isinstance(layer, values.Updated))
    yield from ((key, members.stored(use.holder, key)) for key in assigned if key and not use.is_method)


def _adds_no_tool(use: Use[Entry], key: str, value: Value) -> bool:
    entry = use.spec
    if patterns.matches(entry.toolless, key) or any(key == step.name for place in entry.tools for step in place.keys):
        return True
    if is_turn_cap(key, entry) or name_suggests("other_cap", key) or name_suggests("signal", key):
        return True
    if all(isinstance(root, Const) and root.value is not True for root in values.roots(value)):
        return True
    is_hook = any(place.last_name == key for place in entry.hooks)
    parts = (root for item in options.elements(value) for root in values.roots(item))
    return options.is_set(value) is False or (is_hook and all(_is_plain_hook(use, part) for part in parts))


def _is_of_a_known_class(made: External, entry: Entry) -> bool:
    return patterns.matches(entry.toolless, patterns.last_name(made.name))


def _is_plain_hook(use: Use[Entry], hook: Value) -> bool:
    """Middleware of a known class, or the project's own, that never touches `tools`."""
    limiters = use.frame.context.program.catalog.limiters
    for made in classes.externals(hook):
        is_known = _is_of_a_known_class(made, use.spec) or limiters.find(made.name.removesuffix("()"))
        if not is_known or (isinstance(hook, External) and _TOOLS in _given_keys(made)):
            return False
    kind = hook.kind if isinstance(hook, Instance) else hook
    if isinstance(kind, ClassValue) and classes.declares(kind, _TOOLS):
        return False
    program, is_readable = use.frame.context.program, isinstance(hook, External | Closure | Instance | ClassValue)
    code = (function.scope for function in call_graph.functions_of(hook))
    return is_readable and not any(_names_tools(program.view_of(one), one) for one in code)


@rough_project_wide
def _names_tools(program: Program, hook: Scope) -> bool:
    nodes = (node for frame in call_graph.below(program.context().frame(hook)) for node in frame.scope.nodes)
    return any(isinstance(node, ir.Member | ir.Item) and node.name == _TOOLS for node in nodes)


def _given_keys(made: External) -> list[str]:
    if made.invocation is None:
        return [_TOOLS]
    first = arguments.argument(made.invocation, None, 0)
    return [*containers.keys(values.Keywords(made.invocation))[0], *containers.keys(first)[0]]
