"""The dangerous tools that a project keeps and dispatches by itself."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis.model_calls import HAND_WRITTEN, model_calls
from flake8_agentcap.analysis.tools import approvals, schemas
from flake8_agentcap.analysis.tools.actions import acts, is_action, may_act
from flake8_agentcap.analysis.tools.approval_flow import Case, approval_before
from flake8_agentcap.analysis.tools.dispatch import DECLARED, Link, Way, Ways, branch_name, enclosing
from flake8_agentcap.analysis.tools.effects import Effect, in_place
from flake8_agentcap.analysis.tools.hazards import Hazard
from flake8_agentcap.analysis.tools.identity import Identity, identity_of
from flake8_agentcap.analysis.tools.sinks import DELETES_ONE, RUNS, Guard, Harm, strongest
from flake8_agentcap.analysis.tools.taint import TOOL_CALL
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.dispatch import Resolution
from flake8_agentcap.semantic.inference.values import BoundExpr
from flake8_agentcap.semantic.program import Mention, Program, project_wide
from flake8_agentcap.semantic.references import CallSite
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.verdict import Related

# A project that holds one of these words may ask before a tool runs, or leave that to the programs that it serves.
_OVERSIGHT = ("approve", "approved", "approval", "confirm", "confirmed", "confirmation", "permission", "mcp")


@project_wide
def own_tools(program: Program) -> dict[str, list[Hazard]]:
    """By the file that defines each. A tool comes once for each way to it."""
    found: dict[str, list[Hazard]] = {}
    if program.outside and not any(is_action(call, program.context().frame(home)) for call, home in may_act(program)):
        return found  # which spares most tests a search for their model calls
    ways = Ways(program)
    for call, scope in may_act(program) if model_calls(program).calls else ():
        try:
            for hazard in _through(program, ways, call, scope):
                found.setdefault(hazard.scope.path, []).append(hazard)
        except Unreadable:
            continue  # that file's own check reports it
    return found


def _through(program: Program, ways: Ways, call: ir.Call, scope: Scope) -> Iterator[Hazard]:
    taint = ways.taint_in(scope)
    for harm, sources in list(acts(call, program.context().frame(scope), taint)):
        if harm.kind == DELETES_ONE:
            if (collection := taint.repeats_over(call, scope)) is None:
                continue
            sources = taint.mentioned(collection)
        for way in ways.through(Link(CallSite(call, scope, Resolution.VALUE), sources)):
            if (hazard := _hazard(program, ways, way, harm)) is not None:
                yield hazard


def _hazard(program: Program, ways: Ways, way: Way, harm: Harm) -> Hazard | None:
    level = _chosen_at(program, way)
    link, sink = way[level], way[0].site
    tool = link.callee
    if tool is not None and tool.function.name == "__init__":
        return None
    identity = Identity() if tool is None else identity_of(program, tool, link.site.holder)
    if name := branch_name(link.site):
        is_other = link.site.is_looked_up and bool(identity.names)
        identity = (
            identity
            if is_other
            else Identity((name, *identity.names), identity.fields if tool and not tool.owner else {})
        )
    if not _is_an_agents(way, level, identity):
        return None
    effect = Effect(*harm, BoundExpr(sink.call, program.context().frame(sink.scope)), way[0].sources)
    for at, step in enumerate(way[: max(level, 1)]):
        entered = way[at + 1].callee if at + 1 < len(way) and tool is not None else None
        inner, outer = (program.context().frame(one) for one in (step.site.scope, entered or step.site.scope))
        taint, effect = ways.taint_in(step.site.scope), effect._replace(sources=step.sources)
        effect = in_place(effect, step.site.call, inner, outer, taint, asks=tool is not None)
    if effect.kind == DELETES_ONE or (tool is None and harm.kind == DELETES_ONE and not name):
        return None
    threshold = None if effect.kind == RUNS else program.settings.approval_threshold
    guards: list[Guard | None] = [effect.guard, approvals.declared_by(identity.fields)]
    if tool is not None and threshold is not None:
        guards += (
            ["limit"] if schemas.limits(tool, identity.fields.values(), effect.sources, threshold, program) else []
        )
    guards += [_around(program, ways, step, identity, threshold) for step in way[level:]]
    if None in guards:
        return None
    guard = strongest(*filter(None, guards))
    is_guess = any(step.site.resolution is Resolution.NAME for step in way) and not identity.names
    dispatch = Related(link.site.scope.place(link.site.call), "the model's reply is dispatched here")
    node, scope = _place(link, identity)
    return Hazard(
        node,
        scope,
        next(iter(identity.names), (tool or link.site.scope).function.name),
        effect._replace(guard="unproven" if guard == "none" and is_guess and not _is_of_protocol(way) else guard),
        HAND_WRITTEN,
        function=tool,
        trail=(dispatch,) if tool is not None and link.site.kind != DECLARED else (),
    )


def _chosen_at(program: Program, way: Way) -> int:
    """The link at which the model's choice of a tool is acted on; 0 where the dangerous call stands right there."""
    levels = range(len(way) - 1, -1, -1)
    calls = [level for level in levels if way[level].site.kind != "option"]
    if way[-1].site.kind == DECLARED:
        return len(way) - 1
    for is_choice in (
        lambda link: link.site.is_looked_up or branch_name(link.site),
        lambda link: link.callee and link.callee.owner and identity_of(program, link.callee, None).names,
        lambda link: link.site.holder is not None or link.site.resolution is not Resolution.VALUE,
    ):
        chosen = [level for level in calls if is_choice(way[level])]
        # A dispatcher may itself be looked up, or stand behind an interface.
        tools = [level for level in chosen if not _is_given_a_name(way[level], way[:level])]
        if tools:
            return tools[0]
    return min(1, len(way) - 1)


def _is_given_a_name(link: Link, below: Way) -> bool:
    is_chosen_below = any(
        step.site.is_looked_up or step.site.resolution is not Resolution.VALUE or branch_name(step.site)
        for step in below
    )
    parameters = link.callee.function.parameters if link.callee else []
    return is_chosen_below and any(name_suggests("tool_request", parameter.name) for parameter in parameters)


def _is_of_protocol(way: Way) -> bool:
    return any(source.startswith(TOOL_CALL) for step in way for source in step.sources)


def _is_an_agents(way: Way, level: int, identity: Identity) -> bool:
    """As against a program that puts one answer to a use of its own."""
    site, top = way[level].site, way[-1]
    if top.site.kind == "option":  # a framework's tool, which is judged itself unless it only passes the call on
        return 0 < level < len(way) - 1 and site.resolution is not Resolution.VALUE and identity.has_schema
    if not top.sources:
        return identity.has_schema and level == len(way) - 1
    if site.is_looked_up or branch_name(site) or identity.has_schema or _is_of_protocol(way):
        return True
    return any(isinstance(outer, ir.Loop) and _goes_on(outer) for outer in syntax.ancestors(top.site.call))


def _goes_on(loop: ir.Loop) -> bool:
    return loop.test is not None or syntax.last_name(syntax.callee_of(loop.iterable or loop)) in ("range", "count")


def _around(program: Program, ways: Ways, link: Link, identity: Identity, threshold: int | None) -> Guard | None:
    """What the dispatching code does before one call on the way."""
    if link.site.kind == DECLARED:
        return "unproven" if any(map(program.index.holders, _OVERSIGHT)) else "none"
    if link.site.kind == "option":
        given = (item for item in ir.walk(link.site.call) if isinstance(item, ir.Item))
        return "unproven" if any(name_suggests("approves", item.name or "") for item in given) else "none"
    node: ir.Node = link.site.call
    found: Guard = "none"
    for scope in enclosing(link.site.scope):
        after = ways.reply_in(Link(link.site._replace(scope=scope, call=node), link.sources))  # type: ignore[arg-type]
        case = Case(ways.taint_in(link.site.scope), threshold, identity, after, is_dispatcher=True)
        if (guard := approval_before(node, program.context().frame(scope), case)) is None:
            return None
        found, node = strongest(found, guard), scope.function
        if after or not isinstance(node.parent, ir.Item):
            break
    return found


def _place(link: Link, identity: Identity) -> Mention:
    if identity.definition is not None and identity.definition[1].module.exports is not None:
        return identity.definition
    function = link.callee or link.site.scope
    is_in_the_loop = link.callee is None and bool(function.index.loops)
    if function.outer is None or is_in_the_loop:
        return link.site.call, link.site.scope
    return function.function, function.outer
