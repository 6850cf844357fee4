"""The cycles of the call graph that ask a model."""

from __future__ import annotations

from functools import partial

from flake8_agentcap import ir
from flake8_agentcap.analysis import requests
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.semantic import cycles, roles, syntax
from flake8_agentcap.semantic.call_graph import Edge
from flake8_agentcap.semantic.dispatch import Resolution
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program, rough_project_wide
from flake8_agentcap.semantic.references import CallSite
from flake8_agentcap.semantic.scopes import Scope


class Ring:
    """Functions that call one another, with the one at which an iteration is taken to start."""

    def __init__(self, head: Scope, edges: list[Edge]) -> None:
        self.head = head
        self.members = {edge.callee for edge in edges}
        self.edges: dict[ir.Call, list[Edge]] = {}
        for edge in edges:
            self.edges.setdefault(edge.site.call, []).append(edge)

    @property
    def is_certain(self) -> bool:
        """False where it goes through a table of tools that may differ for the inner run."""
        return all(_is_fixed(edge.site) for edges in self.edges.values() for edge in edges if is_from_a_table(edge))

    @property
    def closing(self) -> list[Edge]:
        """Where it is reported: for each function, one call that leads back to the head, or that a callback makes."""
        edges = [edge for found in self.edges.values() for edge in found if edge.callee is self.head]
        ranked = sorted(edges, key=lambda edge: (_may_be_a_retry(edge.site.call), edge.site.call.order), reverse=True)
        return list({edge.site.scope: edge for edge in ranked}.values())


def _may_be_a_retry(call: ir.Call) -> bool:
    """Such a call is the less likely to be the one that has no bound."""
    is_counted = any(map(syntax.stepped, ir.walk(*call.items)))
    return is_counted or any(isinstance(outer, ir.Handler) for outer in syntax.ancestors(call))


@rough_project_wide
def rings(program: Program) -> list[Ring]:
    found = model_calls(program)
    edges = [edge for known in found.edges.values() for edge in known]
    if program.outside:  # The project's own rings are judged in its own files.
        edges = [edge for edge in edges if not program.is_indexed(edge.callee.path)]
    sure_edges = dict.fromkeys(edge for edge in edges if _is_sure(edge, program))
    sure = _rings_of(program, list(sure_edges))
    in_a_ring = {member for ring in sure for member in ring.members}
    possible = _rings_of(program, [edge for edge in edges if edge in sure_edges or is_from_a_table(edge)])
    return [*sure, *(ring for ring in possible if ring.head not in in_a_ring)]


def _rings_of(program: Program, edges: list[Edge]) -> list[Ring]:
    found: list[Ring] = []
    pending = [edges]
    for remaining in pending:
        for part in cycles.components((edge.site.scope, edge.callee) for edge in remaining):
            members = set(part)
            inside = [edge for edge in remaining if edge.site.scope in members and edge.callee in members]
            head = min(part, key=partial(_rank, program, inside))
            found.append(Ring(head, inside))
            pending.append([edge for edge in inside if head not in (edge.site.scope, edge.callee)])
    return found


def is_from_a_table(edge: Edge) -> bool:
    return edge.site.kind in ("call", "parameter") and edge.site.is_looked_up and edge.site.resolution < Resolution.NAME


def _is_fixed(site: CallSite) -> bool:
    """Whether the table is one that a module writes out, so that every run has the same."""
    made = [
        site.call.callee,
        *(event.value for event in site.scope.index.events.get(syntax.dotted(site.call.callee), ())),
    ]
    table = site.holder[0].parent if site.holder and site.holder[1].outer is None else None
    name = syntax.last_name(table.target) if isinstance(table, ir.Assign) and table.parent is None else None
    read = (node.id for node in ir.walk(*filter(None, made)) if isinstance(node, ir.Name))
    return any(one == name and site.scope.declaring(one) is site.scope.top for one in read)


def _is_sure(edge: Edge, program: Program) -> bool:
    """As against a call through a table, or one that is known only by its name."""
    site = edge.site
    if site.kind == "option":
        found, frame = model_calls(program).calls.get(site.call), program.context().frame(site.scope)
        if found is None or site.resolution is Resolution.NAME:
            return False
        return not requests.only_asks(site.call, frame)
    if site.kind == "callback" and not site.is_looked_up:
        return runs_callback(site.call, program.context().frame(site.scope)) or _is_event(site.call)
    return site.kind == "call" and site.resolution is Resolution.VALUE and not site.is_looked_up


def runs_callback(call: ir.Call, frame: Frame) -> bool:
    """At once, as a listener, by a timer, or when a promise is kept. `items.map(callback)` is pure."""
    is_known = isinstance(call.callee, ir.Member) and call.callee.name in ("then", "emit")
    return is_known or roles.role_of(call, frame) in (None, "runs_argument", "pure", "own")


def _is_event(call: ir.Call) -> bool:
    return isinstance(call.callee, ir.Member) and call.callee.name in ("on", "once", "add_done_callback")


def _rank(program: Program, edges: list[Edge], scope: Scope) -> tuple[object, ...]:
    """The head is a function that itself asks the model, and that is called by name."""
    inner = {edge.site.call for edge in edges if edge.site.kind != "option"}
    asks = any(call in model_calls(program).calls and call not in inner for call in scope.index.calls)
    is_called = any(edge.callee is scope and edge.site.kind == "call" for edge in edges)
    return not asks, not is_called, scope.path, scope.function.line, scope.function.column
