"""The ways from a model's reply to each dangerous call, found backwards through the call graph."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.analysis.tools import carriers, commands, open_calls
from flake8_agentcap.analysis.tools.identity import identity_of, is_tool_name
from flake8_agentcap.analysis.tools.replies import Replies, enclosing
from flake8_agentcap.analysis.tools.taint import CLEAN, CODE, PROGRAM, REPLY, TOOL_CALL, Sources, Taint
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import call_graph, roles, syntax
from flake8_agentcap.semantic.computed_calls import computed_callers
from flake8_agentcap.semantic.dispatch import Resolution
from flake8_agentcap.semantic.inference import arguments
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.semantic.references import CallSite
from flake8_agentcap.semantic.scopes import Scope

DECLARED = "declared"  # a kind of site, at which there is no call
_MAX_WAYS, _MAX_FUNCTIONS = 400, 1500


class Link(NamedTuple):
    """One call on a way, with what of its own function's input it passes on."""

    site: CallSite
    sources: Sources
    callee: Scope | None = None  # None for the dangerous call itself


Way = tuple[Link, ...]  # the dangerous call comes first, and the call that is given the reply last


class Ways:
    def __init__(self, program: Program) -> None:
        self._program, self._asking = program, model_calls(program)
        self.replies = Replies(program)
        self._above: dict[tuple[Scope, Sources], list[Way]] = {}

    def through(self, link: Link) -> list[Way]:
        """The ways that lead to this call from a reply."""
        if any(source.partition(".")[0] == REPLY for source in link.sources):
            return [(link,)]
        found: list[Way] = []
        for scope in enclosing(link.site.scope):
            names = {parameter.name for parameter in scope.function.parameters}
            names.update([scope.function.receiver or ""] if scope.owner else ())
            own = frozenset(source for source in link.sources if source.partition(".")[0] in names)
            if own or (not link.sources and link.callee is None):
                found += [(link, *way) for way in self._ways_into(scope, own)]
        # The reply may have come by an event or a field.
        return found or ([(link,)] if any(source.startswith(TOOL_CALL) for source in link.sources) else [])

    def _ways_into(self, scope: Scope, wanted: Sources) -> list[Way]:
        key = scope, wanted
        if key not in self._above and len(self._above) < _MAX_FUNCTIONS:
            self._above[key] = []  # so a recursion ends
            sites = sorted(call_graph.callers_of(self._program, scope), key=lambda site: site.resolution)
            sites = [site for site in sites if site.resolution < Resolution.NAME or self._is_likely(site, scope)]
            sites = sites or list(computed_callers(self._program, scope))
            handings = {site.call for site in sites if site.kind != "call"}
            found = ([way for way in self._by(site, scope, wanted) if _is_handed(way, handings)] for site in sites)
            ways = (way for some in found for way in _shortest(some))
            self._above[key] = list(islice(ways, _MAX_WAYS))
            self._above[key] = self._above[key] or self._declared(scope, wanted)
        return self._above.get(key, [])

    def _is_likely(self, site: CallSite, callee: Scope) -> bool:
        """For a call that is known only by its name."""
        receiver, _, name = syntax.spelled(site.call).rpartition(".")
        if not receiver or name_suggests("tool_holder", receiver) or call_graph.is_named_after(site, callee):
            return True
        is_picked = open_calls.is_picked(site.call.callee, site.scope, self.replies.taint_in(site.scope))
        return is_picked or len(call_graph.namesakes(self._program, name)) < 2

    def _declared(self, scope: Scope, wanted: Sources) -> list[Way]:
        """A function that has a name and a schema is a tool, though the call graph does not show who runs it."""
        tool = identity_of(self._program, scope, None)
        name, is_an_entry = scope.function.name, name_suggests("tool_function", scope.function.name)
        is_declared = tool.has_schema and bool(tool.names or (scope.owner and is_an_entry))
        if not (wanted and (is_declared or is_an_entry) and scope.outer) or self._program.project.is_test(scope.path):
            return []
        ways = (way for way in self._to_any_tool if _may_run(way[0].site.call, name, is_declared=is_declared))
        found = [(top._replace(callee=scope), *rest) for top, *rest in ways]
        if found or not is_declared:
            return found
        call = syntax.decorator_call(scope.function)
        return [(Link(CallSite(call, scope.outer, Resolution.NAME, DECLARED), CLEAN, scope),)]

    @cached_property
    def _to_any_tool(self) -> list[Way]:
        """The ways from a reply to the calls that may run a tool which the call graph does not show there."""
        asking = (scope for scopes in self._asking.scopes.values() for scope in scopes)
        sites = open_calls.below(self._program, asking, self.replies.taint_in)
        links = (Link(site, CLEAN.union(*map(self.replies.taint_in(site.scope).of, site.call.items))) for site in sites)
        return [way for link in links for way in _shortest(self.through(link))]

    def _by(self, site: CallSite, callee: Scope, wanted: Sources) -> list[Way]:
        if self._program.project.is_test(site.scope.path) and site.scope.path != callee.path:
            return []
        if site.kind == "option":
            return [(Link(site, frozenset({TOOL_CALL}), callee),)]
        handed = (call for call in site.scope.index.handed_calls if call.parent and call.parent.parent is site.call)
        call = next(handed, site.call)
        taint = self.replies.taint_in(site.scope)
        if site.kind == "callback" and call is site.call:
            if roles.role_of(call, self._program.context().frame(site.scope)) is None:
                return []  # The helper's own call of its parameter is a site too.
            # A call that asks the model only by running this function hands it no reply of its own.
            is_the_asker = any(edge.callee is callee for edge in self._asking.edges.get(call, ()))
            handed_in = CLEAN.union(*map(taint.of, call.children())) if is_the_asker else taint.of(call)
            sources = handed_in if wanted else CLEAN
        elif wanted:
            given = partial(_given, call, callee, self._program.context().frame(site.scope), taint)
            sources = CLEAN.union(*map(given, wanted))
        else:  # it takes nothing from the model, which need only choose it
            tests = filter(None, (syntax.condition_of(construct) for construct, _ in syntax.guards(call)))
            chosen = [call.callee] if site.is_looked_up else [test for test in tests if branch_name(site)]
            sources = CLEAN.union(*(taint.mentioned(node) for one in chosen for node in _with_values(one, site.scope)))
        link = Link(site, sources, callee)
        found = self.through(link) if sources else []
        is_chosen = site.is_looked_up or site.resolution in (Resolution.TYPE, Resolution.STORE)
        is_chosen &= site.scope is not callee  # a tool that runs another from its own table has been chosen before
        return found or (
            [(link._replace(sources=CLEAN),)] if is_chosen and sources and self._is_run_by_agent(site.scope) else []
        )

    def _is_run_by_agent(self, scope: Scope) -> bool:
        pending = enclosing(scope)
        for current in pending:
            if current in self._asking.functions:
                return True
            callers = (
                (site.scope for site in call_graph.callers_of(self._program, current)) if len(pending) < 12 else ()
            )
            pending += [one for caller in callers for one in enclosing(caller) if one not in pending]
        return False


def _is_handed(way: Way, handings: set[ir.Call]) -> bool:
    """A helper that calls its parameter runs the function only for the callers that hand that one in."""
    site = way[0].site
    if site.kind != "parameter" or len(way) < 2 or not _is_handed_on(site.call.callee, site.scope):
        return True
    return way[1].callee is not site.scope or way[1].site.call in handings


def _may_run(call: ir.Call, name: str, *, is_declared: bool) -> bool:
    method = syntax.last_name(call.callee) if isinstance(call.callee, ir.Member) else ""
    return method == name or (is_declared and not (method and name_suggests("tool_function", name)))


def _shortest(ways: list[Way]) -> list[Way]:
    """One for each start of three calls. Further up they differ only in how the reply was passed on."""
    found: dict[tuple[ir.Call, ...], Way] = {}
    for way in sorted(ways, key=lambda way: (not way[-1].sources, len(way))):
        found.setdefault(tuple(link.site.call for link in way[:3]), way)
    return list(found.values())


def _with_values(node: ir.Node, scope: Scope) -> Iterator[ir.Node]:
    yield node
    for part in ir.walk(node):
        yield from (event.value for event in scope.index.events.get(syntax.dotted(part), ()) if event.value)


def _given(call: ir.Call, callee: Scope, frame: Frame, taint: Taint, source: str) -> Sources:
    """What the caller puts in one parameter, or in one field of it."""
    function, (name, _, field) = callee.function, source.partition(".")
    if name == function.receiver:
        return carriers.carried(call, callee, field, frame, taint)
    named = [item for item in call.items if arguments.parameter_for(item, call, function) == name]
    found = CLEAN
    for item in named or [item for item in call.items if not arguments.parameter_for(item, call, function)]:
        entries = item.value.items if isinstance(item.value, ir.Record) and field and named else None
        if field == PROGRAM and named:
            found |= commands.program_sources(item.value, frame, taint)
        elif field == CODE and named:
            found |= commands.code_sources(item.value, call, taint)
        elif entries is not None and field.endswith(PROGRAM):
            lists = (entry.value for entry in entries if entry.name in (field.partition(".")[0], None))
            found = found.union(*(commands.program_sources(one, frame, taint) for one in lists))
        elif entries is not None:
            found = found.union(*(taint.of(entry) for entry in entries if entry.name in (field, None)))
        elif named and field and (_is_handed_on(item.value, frame.scope) or not taint.of(item)):
            found |= taint.field(item.value, field.partition(".")[0])
        elif named or item.spread or any(parameter.spread for parameter in function.parameters):
            found |= taint.of(item)
    return found


def _is_handed_on(node: ir.Node, scope: Scope) -> bool:
    """Whether it is a parameter as the function got it, so that its fields are those that the caller gave."""
    is_a_parameter = isinstance(node, ir.Name) and any(one.name == node.id for one in scope.function.parameters)
    return is_a_parameter and not any(
        event.kind == "assign" for event in scope.index.events.get(syntax.dotted(node), ())
    )


def branch_name(site: CallSite) -> str:
    """The tool's name, where the call stands in a branch for that name."""
    for construct, arm in syntax.guards(site.call):
        test = syntax.condition_of(construct)
        for part in ir.walk(test) if test is not None and arm == 0 else ():
            if isinstance(part, ir.Operation) and part.operator in ("==", "in"):
                subject, other = part.operands
                texts = [one.value for one in ir.walk(other) if isinstance(one, ir.Literal)]
                if texts and isinstance(texts[0], str) and is_tool_name(subject, site.scope):
                    return texts[0]
    return ""
