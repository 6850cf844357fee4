"""The graphs that a file builds: their cycles, their destructive nodes, and the limits that their runs give them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from flake8_agentcap import ir
from flake8_agentcap.analysis import counting, cycles, syntax, uses
from flake8_agentcap.analysis.callers import Caller
from flake8_agentcap.analysis.candidates import calls_named
from flake8_agentcap.analysis.flow import variables
from flake8_agentcap.analysis.flow.values import Spot
from flake8_agentcap.analysis.flow.world import Frame
from flake8_agentcap.analysis.graphs.guards import Cycle, cycles_of, may_ask_model, paused_names
from flake8_agentcap.analysis.graphs.limits import limits_of
from flake8_agentcap.analysis.graphs.steps import Taken
from flake8_agentcap.analysis.graphs.structure import Graph, Node
from flake8_agentcap.analysis.program import Program
from flake8_agentcap.analysis.runs.finding import is_from
from flake8_agentcap.analysis.runs.judging import Judgement, judge
from flake8_agentcap.analysis.runs.readings import Reading, State
from flake8_agentcap.analysis.scopes import Scope
from flake8_agentcap.analysis.tools import approvals, definitions
from flake8_agentcap.analysis.tools.effects import Effect, effects, inputs_of
from flake8_agentcap.analysis.tools.exposure import Hazard, harms
from flake8_agentcap.analysis.tools.harm import DELETES_MANY, DELETES_ONE, RUNS
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.catalog import means
from flake8_agentcap.catalog.model import Entry
from flake8_agentcap.verdict import Bound

_MAX_NESTING = 3


class BuiltGraph:
    def __init__(self, program: Program, use: Use[Entry], call: ir.Call, scope: Scope) -> None:
        self.program, self.call, self.scope = program, call, scope
        self.graph = Graph(use)
        self.cycles = cycles_of(self.graph)
        self._effects: dict[Node, list[Effect]] = {}

    def effects(self, node: Node) -> list[Effect]:
        if node not in self._effects:
            step = node.step
            self._effects[node] = effects(step.frame, {step.state: frozenset({"state"})}) if step and step.state else []
        return self._effects[node]

    def is_destructive(self, node: Node) -> bool:
        held = (
            tool
            for holder in uses.held_in(self.program.catalog.tools, node.action)
            for tool in definitions.tools_of(holder)[0]
        )
        in_tools = (
            e
            for t in held
            if t.function
            for e in effects(counting.frame_of(t.function), inputs_of(t.function.scope.function))
        )
        return any(effect.kind != RUNS for effect in self.effects(node)) or any(
            e.kind == DELETES_MANY and not e.is_approved for e in in_tools
        )

    @cached_property
    def unguarded(self) -> list[list[Cycle]]:
        """The cycles that nothing in the graph ends, by strongly connected component."""
        open_cycles = [cycle for cycle in self.cycles if cycle.guard is None and self._is_an_agent(cycle)]
        pairs = ((edge.source, edge.target) for cycle in self.cycles for edge in cycle.edges)
        groups = ([cycle for cycle in open_cycles if cycle.nodes[0].name in part] for part in cycles.components(pairs))
        return [group for group in groups if group]

    def _is_an_agent(self, cycle: Cycle) -> bool:
        routers = (edge.step for edge in cycle.edges if edge.step is not None)
        steps = (*(node.step for node in cycle.nodes), *routers)
        return any(step is None or may_ask_model(step) for step in steps) or any(map(self.is_destructive, cycle.nodes))

    @cached_property
    def limits(self) -> list[Judgement]:
        found = limits_of(self.program, self.graph.use, self.call, self.scope)
        return [limit for limit in found if not _pauses_every_cycle(limit.use, self)]

    def deciding_limit(self, group: Sequence[Cycle]) -> Judgement | None:
        """A run, if there is one, whose default limit is all that stops these cycles, and is not enough."""
        deletes = any(self.is_destructive(node) for cycle in group for node in cycle.nodes)
        bounds = (Bound.NONE, Bound.DEFAULT) if deletes else (Bound.NONE,)
        unset = (found for found in self.limits if found.cause.state is State.ABSENT)
        return next((found for found in unset if found.bound in bounds), None)

    def asks_before_harm(self, node: Node) -> bool:
        return node.step is not None and _asks_within(node.step.frame, self.program.settings.approval_threshold)

    def hazards(self) -> Iterator[Hazard]:
        on_cycle = {node for cycle in self.cycles if not _asks_every_lap(cycle) for node in cycle.nodes}
        for node in self.graph.nodes.values():
            found = [_per_lap(effect) if node in on_cycle else effect for effect in self.effects(node)]
            for effect in harms([effect for effect in found if effect.kind != RUNS or _runs_written_code(effect)]):
                if node.step is not None and not self._is_approved_earlier(node):
                    home = node.step.scope
                    is_here = home.path == self.scope.path and home.outer is not None
                    at, scope = (
                        (home.function, home.outer or home) if is_here else (node.added.call, node.added.frame.scope)
                    )
                    yield Hazard(at, scope, node.name, effect, self.graph.use.spec.framework.name, is_node=True)

    def _is_approved_earlier(self, node: Node) -> bool:
        graph, threshold = self.graph, self.program.settings.approval_threshold
        runs = [graph.use, *(found.use for found in self.limits)]
        if any(paused_names(graph, run, before_only=True) & {node.name, "*", None} for run in runs):
            return True
        paused = {name for run in runs for name in paused_names(graph, run)}
        earlier = cycles.reachable(((edge.target, edge.source) for edge in graph.edges), node.name) - {node.name}
        for other in (graph.nodes[name] for name in earlier if name in graph.nodes):
            asks = (
                other.name in paused
                or other.is_unknown
                or (other.step is not None and _asks_within(other.step.frame, threshold))
            )
            if asks and not _is_only_for_large(graph, other, threshold):
                return True
        return not graph.is_complete and bool(paused)


def _asks_within(frame: Frame, threshold: int) -> bool:
    for below in counting.frames_below(frame, 1):
        for call in filter(approvals.asks_person, below.scope.index.calls):
            tests = (
                part for construct, _ in syntax.guards(call) for part in ir.walk(syntax.condition_of(construct) or call)
            )
            if not any((size := approvals.size_limit(test, below)) and size[0] > threshold for test in tests):
                return True
    return False


def _is_only_for_large(graph: Graph, node: Node, threshold: int) -> bool:
    """Whether the routers send only batches above some higher size to the node that asks."""

    def is_large(taken: Taken) -> bool:
        size = approvals.size_limit(taken.test, taken.step.frame)
        return size is not None and size[1] == taken.truth and size[0] > threshold

    ways = [way for edge in graph.edges if edge.target == node.name for way in edge.ways or [frozenset()]]
    return bool(ways) and all(any(isinstance(fact, Taken) and is_large(fact) for fact in way) for way in ways)


def _asks_every_lap(cycle: Cycle) -> bool:
    return cycle.guard is not None and cycle.guard.what == "pauses"


def _per_lap(effect: Effect) -> Effect:
    return (
        effect._replace(kind=DELETES_MANY, how=f"{effect.how} on every lap of a cycle")
        if effect.kind == DELETES_ONE
        else effect
    )


def _runs_written_code(effect: Effect) -> bool:
    """A state also holds paths and names that no model wrote."""
    return any(means("code", source.rpartition(".")[2]) for source in effect.sources)


def _pauses_every_cycle(run: Use[Entry], built: BuiltGraph) -> bool:
    paused = paused_names(built.graph, run)
    open_cycles = [cycle for group in built.unguarded for cycle in group]
    return bool(paused) and all(paused & {None, *(node.name for node in cycle.nodes)} for cycle in open_cycles)


def built_graphs(program: Program, top: Scope, calls: Sequence[Caller]) -> Iterator[BuiltGraph]:
    for call, scope in calls:
        for made in uses.made_by(program.catalog.entries, call, program.world().frame(scope)):
            if made.spec.is_graph:
                yield BuiltGraph(program, _finished(program, made.spec, call, scope, top) or made, call, scope)


def _finished(program: Program, entry: Entry, call: ir.Call, scope: Scope, top: Scope) -> Use[Entry] | None:
    """The builder at its fullest: where it is compiled, or else where its function leaves it."""
    found: list[Use[Entry]] = []
    for end, home in [*calls_named(top, entry.chain), (syntax.chain_end(call), scope)]:
        frame = program.world().frame(home)
        found += [use for use in uses.objects(variables.settled(Spot(end, frame)), frame) if is_from(use, entry, call)]
    return max(found, key=lambda use: len(use.links), default=None)


def judge_run(use: Use[Entry], depth: int = 0) -> Judgement:
    """Any run's judgement. A graph's run can loop only through a cycle of its own or of a node."""
    found = judge(use)
    if not use.spec.is_graph or found.bound is Bound.CAPPED or use.origin is None:
        return found
    program = use.frame.world.program
    if found.bound is Bound.DEFAULT and not found.is_faulty:
        return found
    built = BuiltGraph(program, use, use.origin.call, use.origin.frame.scope)
    if built.unguarded:
        return found._replace(is_in_graph=True)
    members = [
        m for node in built.graph.nodes.values() for m in uses.objects(node.action, use.frame) if depth < _MAX_NESTING
    ]
    inner = [judge_run(member, depth + 1) for member in members]
    if looping := [judgement for judgement in inner if judgement.bound in (Bound.NONE, Bound.DEFAULT)]:
        return found._replace(is_in_graph=all(judgement.is_in_graph for judgement in looping))
    doubts = [cycle.guard for cycle in built.cycles if cycle.guard and not cycle.guard.is_proven]
    if doubts or not built.graph.is_complete or any(judgement.bound is Bound.UNPROVEN for judgement in inner):
        cause = Reading(State.UNKNOWN, note="the source does not show all that ends its graph's cycles")
        return (
            found._replace(cause=Reading(State.ABSENT))
            if found.bound is Bound.DEFAULT
            else Judgement(use, Bound.UNPROVEN, cause)
        )
    guard = next((cycle.guard.what for cycle in built.cycles if cycle.guard), "it has no cycle that calls a model")
    return Judgement(use, Bound.CAPPED, Reading(State.SET, note=guard))
