"""Functions that call a model and then, directly or through others, themselves."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from flake8_agentcap import ir
from flake8_agentcap.analysis import measures, paths
from flake8_agentcap.analysis.asks import Ask
from flake8_agentcap.analysis.loops.loops import HandLoop, judged_laps, model_calls_among
from flake8_agentcap.analysis.loops.terms import ALWAYS
from flake8_agentcap.analysis.loops.walking import ASKED, UNSURE, LapWalker, Mark
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.analysis.paths import Facts, Paths
from flake8_agentcap.analysis.runs.enclosing_limits import outer_limit
from flake8_agentcap.analysis.runs.states import State
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import arguments, calls
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.verdict import Bound

_MAX_HOPS = 3


def recursions(program: Program) -> Iterator[HandLoop]:
    scopes = [scope for scope in model_calls(program).scopes.get(program.path, ()) if scope.function.name]
    calling = {scope: set(scope.calls_by_name) for scope in scopes}
    by_name: dict[str, list[Scope]] = {}
    for scope in scopes:
        by_name.setdefault(scope.function.name, []).append(scope)
    seen: set[frozenset[Scope]] = set()
    for start in scopes:
        for ring in _rings([start], calling, by_name):
            if frozenset(ring) not in seen and (found := _judged(program, ring)) is not None:
                seen.add(frozenset(ring))
                yield from found


def _rings(path: list[Scope], calling: dict[Scope, set[str]], by_name: dict[str, list[Scope]]) -> Iterator[list[Scope]]:
    """By name alone: the chains of functions that may lead back to the first."""
    for scope in (scope for name in sorted(calling[path[-1]] & by_name.keys()) for scope in by_name[name]):
        if scope is path[0]:
            yield path
        elif len(path) < _MAX_HOPS and scope not in path and len(by_name[scope.function.name]) <= _MAX_HOPS:
            yield from _rings([*path, scope], calling, by_name)


def _judged(program: Program, ring: list[Scope]) -> list[HandLoop] | None:
    """None unless the ring is real and its first function asks the model."""
    context = program.context()
    frames = [context.frame(scope) for scope in ring]
    onward = [_calls_to(frame, target) for frame, target in zip(frames, [*ring[1:], ring[0]], strict=True)]
    if not all(onward):
        return None
    first = _RingWalker(frames[0], onward[0], is_direct=len(ring) == 1)
    if not first.asks:
        return None
    walkers = [first, *(_RingWalker(*hop, is_direct=False) for hop in zip(frames[1:], onward[1:], strict=True))]
    asks = next(iter(walkers[0].asks.values()))
    try:
        laps = [walker.laps() for walker in walkers]
    except paths.TooManyPaths:
        return []
    earlier = {paths.START}
    for found in laps[:-1]:
        earlier = {before | lap for before in earlier for own in found.values() for lap in own}
    rounds = {call: {before | lap for before in earlier for lap in own} for call, own in laps[-1].items()}
    everything = {lap for own in rounds.values() for lap in own}
    results = []
    for call, own in rounds.items():
        loop = HandLoop(call, ring[-1], "recursion", asks, Bound.CAPPED)
        whole, alone = judged_laps(loop, everything, walkers[-1]), judged_laps(loop, own, walkers[-1])
        loop = whole if whole.bound is not Bound.NONE else alone
        if loop.bound is Bound.NONE and _is_timed(call, frames[-1]):
            loop = loop._replace(bound=Bound.CAPPED, detail="a timeout")
        results += [loop] if any(ASKED in lap for lap in own) else []
    return results


def _is_timed(call: ir.Call, frame: Frame) -> bool:
    return (
        frame.scope.function.is_async
        and outer_limit(call, frame, is_async=True, through_callers=True).state >= State.UNKNOWN
    )


def _calls_to(frame: Frame, target: Scope) -> list[ir.Call]:
    named = (call for call in frame.scope.index.calls if syntax.last_name(call.callee) == target.function.name)
    return [call for call in named if any(entered.scope is target for entered in calls.entered(call, frame))]


class _RingWalker(LapWalker):
    """One function's part of a lap: from its start to a call of the next."""

    def __init__(self, frame: Frame, onward: list[ir.Call], *, is_direct: bool) -> None:
        self._onward: dict[ir.Call, Paths] = {call: set() for call in onward}
        self._statements = frame.scope.body.statements
        nodes = frame.scope.nodes
        asks: dict[ir.Call, Ask] = model_calls_among([node for node in nodes if node not in self._onward], frame)
        self._moves = {call: _moved_parameters(call, frame) if is_direct else {} for call in onward}
        unmoved = [
            parameter.name
            for parameter in frame.scope.function.parameters
            if is_direct and _is_unmoved(parameter, onward, frame)
        ]
        steps = dict.fromkeys(unmoved, 0) | {
            name: way for moves in self._moves.values() for name, way in moves.items() if way
        }
        # A function that does not ask the model itself is handed the answer.
        handed = [] if asks else [parameter.name for parameter in frame.scope.function.parameters]
        handed = [name for name in handed if not name_suggests("count", name) and not name_suggests("limit", name)]
        super().__init__(nodes, asks, frame, None, steps, handed)

    def laps(self) -> dict[ir.Call, Paths]:
        self.block(self._statements, {paths.START})
        return self._onward

    def on_step(self, node: ir.Node, facts: Facts) -> Facts | None:
        if not isinstance(node, ir.Call) or node not in self._onward:
            return super().on_step(node, facts)
        marks: set[object] = {Mark("advanced", name) for name, way in self._moves[node].items() if way}
        # A walk over a tree or a list ends with it.
        loops = [outer for outer in syntax.ancestors(node) if isinstance(outer, ir.Loop)]
        walks = any(loop.iterable is not None and not self.terms.is_answer(loop.iterable) for loop in loops)
        if walks or any(_is_part(item.value) and not self.terms.is_answer(item.value) for item in node.items):
            marks.add(Mark("tested", ALWAYS))
        if any(loop.iterable is None for loop in loops):
            marks.add(UNSURE)
        self._onward[node].add(facts | marks)
        return facts

    def is_turning_point(self, node: ir.Node) -> bool:
        return node in self._onward or super().is_turning_point(node)


def _is_unmoved(parameter: ir.Parameter, onward: list[ir.Call], frame: Frame) -> bool:
    """Whether every recursive call leaves the parameter out or passes it on as it is."""
    items = [(item, call) for call in onward for item in call.items]
    given = [
        item.value
        for item, call in items
        if arguments.parameter_for(item, call, frame.scope.function) == parameter.name
    ]
    is_number = name_suggests("count", parameter.name) or name_suggests("limit", parameter.name)
    is_same = all(syntax.dotted(value) == parameter.name for value in given)
    return is_number and is_same and not any(item.spread for item, _ in items)


def _is_part(argument: ir.Node) -> bool:
    return (
        isinstance(argument, ir.Member) and isinstance(argument.key, ir.Operation) and argument.key.operator == "slice"
    )


def _moved_parameters(call: ir.Call, frame: Frame) -> dict[str, int]:
    """Which way the recursive call moves each parameter, or each field of a record that it passes."""
    moves: dict[str, int] = {}
    for item in call.items:
        name = arguments.parameter_for(item, call, frame.scope.function)
        fields = [(field.name, field.value) for field in item.value.items] if isinstance(item.value, ir.Record) else []
        for key, value in [(name, item.value), *fields]:
            counters = {syntax.dotted(part) for part in ir.walk(value) if syntax.last_name(part) == key} - {""}
            moves |= {counter: measures.step(value, partial(syntax.is_named, counter)) for counter in counters}
    return moves
