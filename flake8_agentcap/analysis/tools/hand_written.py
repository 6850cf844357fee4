"""The dangerous tools that a project keeps and dispatches by itself."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from flake8_agentcap import ir
from flake8_agentcap.analysis.model_calls import HAND_WRITTEN, model_calls
from flake8_agentcap.analysis.tools import answers, approvals, choice, handed_down, schemas
from flake8_agentcap.analysis.tools.actions import acts, is_action, may_act
from flake8_agentcap.analysis.tools.approval_flow import approval_before
from flake8_agentcap.analysis.tools.approval_graph import Case
from flake8_agentcap.analysis.tools.dispatch import DECLARED, Link, Way, Ways, branch_name
from flake8_agentcap.analysis.tools.effects import MAX_HELPER_DEPTH, Effect, in_place
from flake8_agentcap.analysis.tools.hazards import Hazard
from flake8_agentcap.analysis.tools.identity import Identity
from flake8_agentcap.analysis.tools.replies import enclosing
from flake8_agentcap.analysis.tools.sinks import DELETES_ONE, RUNS, Guard, Harm, strongest
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.dispatch import Resolution
from flake8_agentcap.semantic.inference import arguments, classes, values
from flake8_agentcap.semantic.inference.values import BoundExpr
from flake8_agentcap.semantic.program import Program, project_wide, readable
from flake8_agentcap.semantic.references import CallSite
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.verdict import Related

# A project with such a name may ask before a tool runs, or leave that to the programs that it serves.
_OVERSIGHT = ("*pprov*", "*onfirm*", "*ermission*", "mcp", "McpServer")


@project_wide
def own_tools(program: Program) -> dict[str, list[Hazard]]:
    """By the file that defines each. A tool comes once for each way to it."""
    found: dict[str, list[Hazard]] = {}
    if program.outside and not any(is_action(call, program.context().frame(home)) for call, home in may_act(program)):
        return found  # which spares most tests a search for their model calls
    ways, given = Ways(program), set[Scope]()
    for call, scope in may_act(program) if model_calls(program).calls else ():
        try:
            for hazard in _through(program, ways, call, scope, given):
                found.setdefault(hazard.scope.path, []).append(hazard)
        except Unreadable:
            continue  # that file's own check reports it
    return found


def _through(program: Program, ways: Ways, call: ir.Call, scope: Scope, given: set[Scope]) -> Iterator[Hazard]:
    """The functions that a framework is `given` are judged once, as a whole."""
    taint = ways.replies.taint_in(scope)
    for harm, sources in list(acts(call, program.context().frame(scope), taint)):
        if harm.kind == DELETES_ONE:
            if (collection := taint.repeats_over(call, scope)) is None:
                continue
            sources = taint.mentioned(collection)
        if harm.kind == RUNS and _are_tool_names(sources):
            continue
        sources = frozenset(one for one in sources if harm.kind != RUNS or not _are_tool_names([one]))
        found: list[tuple[Way, Hazard]] = []
        for way in ways.through(Link(CallSite(call, scope, Resolution.VALUE), sources)):
            is_a_hook = harm.kind == RUNS and any(_are_tool_names(link.sources) for link in way)
            if not is_a_hook and (hazard := _hazard(program, ways, way, harm)) is not None:
                found.append((way, hazard))
            elif way[-1].site.taker and (function := way[-1].callee) and function not in given:
                given.add(function)
                yield from handed_down.hazards_in(program, function)
        yield from _without_helpers(program, found)


def _without_helpers(program: Program, found: list[tuple[Way, Hazard]]) -> Iterator[Hazard]:
    """A function that nothing names as a tool is not reported beside the tool that calls it."""

    def is_named(way: Way) -> bool:
        link = way[choice.chosen_at(program, way)]
        return bool(choice.identity_at(program, link).names)

    below: set[Scope | None] = set()
    for way, hazard in (pair for pair in found if len(found) > 1 and pair[1].is_open and is_named(pair[0])):
        callees = [link.callee for link in way]
        below.update(callees[1 : callees.index(hazard.function)])
    yield from (one for way, one in found if one.function not in below or not one.is_open or is_named(way))


def _are_tool_names(sources: Collection[str]) -> bool:
    """The name of a tool may pick one of the user's hooks, but is no command."""
    return bool(sources) and all(
        any(name_suggests("only_a_tool_name", part) for part in one.split(".")) for one in sources
    )


def _hazard(program: Program, ways: Ways, way: Way, harm: Harm) -> Hazard | None:
    level = choice.chosen_at(program, way)
    link = way[level]
    tool, identity = link.callee, choice.identity_at(program, link)
    if (tool and tool.function.name == classes.INITIALISER) or not choice.is_an_agents(way, level, identity, harm):
        return None
    effect = _within_the_tool(program, ways, way, level, harm)
    # A loop over the reply's tool calls is no list of records.
    if effect.kind == DELETES_ONE or (harm.kind == DELETES_ONE and not (tool or identity.names)):
        return None
    threshold = None if effect.kind == RUNS else program.settings.approval_threshold
    guard = strongest(effect.guard, approvals.declared_by(_heeded(program, identity.fields)))
    for step in way[level:]:
        if (around := _around(program, ways, step, identity, threshold)) is None:
            return None
        if (guard := strongest(guard, around)) in ("approval", "sandbox"):
            break
    if guard == "none" and tool and threshold is not None:
        guard = "limit" if schemas.limits(tool, identity.fields.values(), effect.sources, threshold, program) else guard
    kind = _tool_class(program, tool) if level <= MAX_HELPER_DEPTH else ""
    # Any call by name may well run a class of tools, but what that calls in turn is still a guess.
    is_guess = not identity.names and any(
        step.site.resolution is Resolution.NAME for step in way[: level if kind else None]
    )
    if guard == "none" and is_guess and not choice.is_of_protocol(way):
        guard = "unproven"
    if guard == "none" and not ways.replies.reply_before(way[-1].site.call, way[-1].site.scope):
        guard = "unproven" if answers.is_handed_in(way[-1].site.call, way[-1].site.scope) else guard
    name = next(iter(identity.names), kind or (tool or link.site.scope).function.name)
    dispatch = Related(link.site.scope.place(link.site.call), "the model's reply is dispatched here")
    trail = (dispatch,) if tool and link.site.kind != DECLARED else ()
    node, scope = choice.definition_at(way, level, identity)
    return Hazard(node, scope, name, effect._replace(guard=guard), HAND_WRITTEN, function=tool, trail=trail)


def _heeded(program: Program, fields: Mapping[str, values.Value]) -> dict[str, values.Value]:
    """A tool's wish for approval counts only if some code that may run reads it."""

    def is_read(name: str) -> bool:
        scopes = readable(program.modules_naming(name), [name])
        readers = (scope for scope in scopes if any(_reads(node, name) for node in scope.nodes))
        return any(one.owner or not one.function.name or call_graph.callers_of(program, one) for one in readers)

    return {name: value for name, value in fields.items() if name_suggests("needs_approval", name) and is_read(name)}


def _reads(node: ir.Node, name: str) -> bool:
    is_named = isinstance(node, ir.Name | ir.Member | ir.Literal) and syntax.word(node) == name
    return is_named and getattr(node.parent, "target", None) is not node


def _tool_class(program: Program, tool: Scope | None) -> str:
    """The name of its class, where the tool is the entry point of one that extends the project's base of tools."""
    if tool is None or tool.owner is None or tool.outer is None:
        return ""
    bases = classes.lineage(values.ClassValue(tool.owner, program.context().frame(tool.outer)))[0][1:]
    is_one = name_suggests("tool_function", tool.function.name) and any("Tool" in base.node.name for base in bases)
    return tool.owner.name if is_one else ""


def _within_the_tool(program: Program, ways: Ways, way: Way, level: int, harm: Harm) -> Effect:
    """What the call does, given what stands around each call below the link at `level`."""
    frame, sink = program.context().frame, way[0].site
    effect = Effect(*harm, BoundExpr(sink.call, frame(sink.scope)), way[0].sources)
    for at, (site, sources, _) in enumerate(way[: max(level, 1)]):
        entered = (way[at + 1].callee if level else None) or site.scope
        effect, taint = effect._replace(sources=sources), ways.replies.taint_in(site.scope)
        case = Case(taint, None, left_out=_left_out(way[at + 1].site, entered) if level else ())
        effect = in_place(effect, site.call, frame(site.scope), frame(entered), case, asks=level > 0)
    return effect


def _left_out(site: CallSite, helper: Scope) -> set[str]:
    given = {arguments.parameter_for(item, site.call, helper.function) for item in site.call.items}
    return set() if None in given or site.kind != "call" else {one.name for one in helper.function.parameters} - given


def _around(program: Program, ways: Ways, link: Link, identity: Identity, threshold: int | None) -> Guard | None:
    """What the dispatching code does before one call on the way."""
    if link.site.kind == DECLARED:
        return "unproven" if _may_oversee(program) else "none"
    if link.site.kind == "option":
        given = (item for item in ir.walk(link.site.call) if isinstance(item, ir.Item))
        return "unproven" if any(name_suggests("approves", item.name or "") for item in given) else "none"
    node: ir.Node = link.site.call
    found: Guard = "none"
    is_in_a_branch = (name := branch_name(link.site)) != "" and name not in identity.names
    fields = identity.fields.items()
    declared = tuple((key, isinstance(value, values.Const) and value.value) for key, value in fields)
    for scope in enclosing(link.site.scope):
        after = ways.replies.reply_before(node, scope)
        case = Case(ways.replies.taint_in(link.site.scope), threshold, identity, after, True, is_in_a_branch)
        key = node, link.site.call, identity.names, declared, threshold
        if key not in program.answers:  # many ways lead through one dispatcher
            program.answers[key] = approval_before(node, program.context().frame(scope), case)
        if (guard := program.answers[key]) is None:
            return None
        found, node = strongest(found, guard), scope.function
        if after or not isinstance(node.parent, ir.Item):
            break
    return found


@project_wide
def _may_oversee(program: Program) -> bool:
    index = program.index
    words = (word for pattern in _OVERSIGHT for word in index.vocabulary(pattern) if patterns.matches([pattern], word))
    return any(index.may_name(path, [word]) for word in words for path in index.holders(word))
