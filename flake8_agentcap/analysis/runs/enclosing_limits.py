"""What ends a loop from outside: a timeout around it, or a consumer that counts and leaves."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis.runs import amounts
from flake8_agentcap.analysis.runs.consumers import consumer_limit, ends_on_an_answer
from flake8_agentcap.analysis.runs.states import NOT_SET, Reading, State, either, strongest
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.callers import callers
from flake8_agentcap.semantic.control_flow.emitter import caught_names
from flake8_agentcap.semantic.inference import arguments, calls, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import BoundExpr, Definition, External, Invocation
from flake8_agentcap.semantic.scopes import Scope

Judge = Callable[[ir.Loop, Frame], Reading]  # whether a loop that reads a stream ends it
_MAX_CALLER_DEPTH = 3
_MAX_CALLERS = 12
_MAX_USES = 100
_SCOPES = ("{asyncio,async_timeout}.**.{timeout,timeout_at}", "{anyio,trio}.{fail,move_on}_{after,at}")
_WAITS = ("asyncio.**.wait_for",)
_SHIELDS = ("asyncio.**.shield",)
_SLICES = ("itertools.islice", "{aioitertools,asyncstdlib}.**.islice")
_WRAPPERS = frozenset(
    {"enumerate", "aenumerate", "aiter", "iter", "aclosing", "create_task", "ensure_future", "gather", "Console"}
)


def outer_limit(
    node: ir.Node, frame: Frame, *, is_async: bool, through_callers: bool, judge: Judge = consumer_limit, depth: int = 0
) -> Reading:
    """`is_async` says that the loop yields to the event loop, so that a timeout can cancel it."""
    places = list(_places(node, frame))
    found = [_consumer_limit(place, frame, judge) for place in _places(node, frame, is_lazy=True)]
    if is_async:
        found += [_timeout(place, frame) for place in places]
    best = strongest(found)
    scope = frame.scope
    if best.state is State.SET or not through_callers or scope.outer is None or depth >= _MAX_CALLER_DEPTH:
        return best
    passes_on = bool(scope.index.yields) or any(isinstance(syntax.consumer(place), ir.Return) for place in places)
    cancels = is_async and scope.module.language == "python"
    if not passes_on and not cancels:
        return best
    outer = [
        outer_limit(call, home, is_async=cancels, through_callers=True, judge=judge, depth=depth + 1)
        for call, home in _calls_of(frame)
    ]
    return either(outer) if outer and all(reading.state >= State.UNKNOWN for reading in outer) else best


def _calls_of(function: Frame) -> Iterator[tuple[ir.Call, Frame]]:
    """The first few, each with its caller's frame."""
    context, scope = function.context, function.scope
    around = callers(context.program, Definition(scope.function, scope.outer))[:_MAX_CALLERS] if scope.outer else ()
    return ((call, context.frame(home)) for call, home in around)


def is_awaited(call: ir.Call, frame: Frame) -> bool:
    """Whether the call's work happens on the event loop."""
    for place in _places(call, frame):
        parent = place.parent
        if isinstance(parent, ir.Operation) and parent.operator == "await":
            return True
        if isinstance(parent, ir.Item | ir.Assign):
            place, parent = parent, parent.parent
        if isinstance(parent, ir.Loop | ir.With) and parent.is_async and place not in parent.body:
            return True
        if isinstance(parent, ir.Call) and _is(parent, frame, _WAITS):
            return True
    return False


def can_be_cancelled(loop: ir.Loop) -> bool:
    """Whether a coroutine's loop gives way to the event loop somewhere, and does not catch the cancellation there."""

    def swallows(handler: ir.Handler) -> bool:
        is_caught = not handler.types or not {"BaseException", "CancelledError"}.isdisjoint(caught_names(handler))
        return is_caught and not any(syntax.leaves(node, loop) for node in ir.walk(*handler.body))

    def is_caught(node: ir.Node) -> bool:
        around = (one for one, arm in syntax.guards(node) if isinstance(one, ir.Try) and not arm)
        return any(syntax.is_within(one, loop) and any(map(swallows, one.handlers)) for one in around)

    pauses = (
        node
        for node in ir.walk(loop)
        if getattr(node, "operator", "") in ("await", *syntax.YIELDS)
        or (isinstance(node, ir.Loop | ir.With) and node.is_async)
    )
    return not all(map(is_caught, pauses))


def _places(node: ir.Node, frame: Frame, depth: int = 0, *, is_lazy: bool = False) -> Iterator[ir.Node]:
    """The node, and the later expressions that stand for its result; or only for a stream that it is still making."""
    yield node
    parent = syntax.consumer(node)
    if depth > 6 or (is_lazy and isinstance(parent, ir.Member) and not _may_be_a_stream(parent, frame.scope)):
        return
    if isinstance(parent, ir.Member) or (isinstance(parent, ir.Call) and node is parent.callee):
        yield from _places(parent, frame, depth + 1, is_lazy=is_lazy)
    elif isinstance(parent, ir.Item) and isinstance(call := parent.parent, ir.Call):
        if syntax.last_name(call.callee) in _WRAPPERS:
            yield from _places(call, frame, depth + 1, is_lazy=is_lazy)
    elif isinstance(parent, ir.Assign):
        for name in filter(None, map(syntax.dotted, syntax.targets(parent))):
            for later in _later_uses(name, parent, frame.scope):
                yield from _places(later, frame, depth + 2, is_lazy=is_lazy)


def _may_be_a_stream(member: ir.Member, scope: Scope) -> bool:
    """As against the messages of a run that is over."""
    is_awaited_by_a_loop = any(
        loop.is_async and syntax.is_within(member, loop.iterable or loop) for loop in scope.index.loops
    )
    return is_awaited_by_a_loop or name_suggests("stream", member.name or "")


def _later_uses(name: str, assign: ir.Assign, scope: Scope) -> Iterator[ir.Node]:
    """Where the variable may still hold what the assignment gave it."""
    places = scope.places.get(name, [])
    start = bisect_right(places, assign.order, key=lambda place: place.order)
    rebound: set[tuple[syntax.Guard, ...]] = set()  # the blocks in which it has been given something else
    for place in places[start : start + _MAX_USES]:
        again, guards = place.parent, syntax.guards(place)
        if not isinstance(again, ir.Assign) or again.target is not place:
            if not any(guards[:depth] in rebound for depth in range(len(guards) + 1)):
                yield place
        elif again.value is not None and not again.operator and not syntax.mentions(again.value, {name}):
            if guards == syntax.guards(assign)[: len(guards)]:
                return
            rebound.add(guards)


def consuming_loops(call: ir.Call, frame: Frame) -> Iterator[ir.Loop]:
    return filter(None, map(syntax.reading_loop, _places(call, frame)))


def is_read_until_an_answer(generator: Frame) -> bool:
    """Whether some caller reads on for as long as the model likes."""
    readers = _calls_of(generator)
    return any(ends_on_an_answer(loop, frame) for call, frame in readers for loop in consuming_loops(call, frame))


def leaves_at_message(call: ir.Call, frame: Frame, tag: str) -> bool:
    """Whether the loop that reads the call's messages always ends at one with this tag."""
    for loop in consuming_loops(call, frame):
        for branch in (node for node in loop.body if isinstance(node, ir.If) and node.body):
            tests = (part for part in ir.walk(branch.test) if isinstance(part, ir.Operation) and part.operator == "==")
            is_tagged = any(isinstance(side, ir.Literal) and side.value == tag for t in tests for side in t.operands)
            if is_tagged and syntax.leaves(branch.body[-1], loop):
                return True
    return False


def _is(call: ir.Call, frame: Frame, names: tuple[str, ...]) -> bool:
    if not isinstance(call.callee, ir.Name | ir.Member) or frame.scope.module.language != "python":
        return False
    return any(
        isinstance(found, External) and patterns.matches(names, found.name) for found, _ in calls.targets(call, frame)
    )


def _timeout(place: ir.Node, frame: Frame) -> Reading:
    found = []
    for outer in syntax.ancestors(place):
        if isinstance(outer, ir.Call) and syntax.last_name(outer.callee) == "shield" and _is(outer, frame, _SHIELDS):
            break
        if isinstance(outer, ir.With):
            contexts = (context.value if isinstance(context, ir.Assign) else context for context in outer.contexts)
            scopes = [context for context in contexts if isinstance(context, ir.Call) and _is(context, frame, _SCOPES)]
            found += [_unless_moved(_seconds(Invocation(one, frame), "delay", 0), one, outer) for one in scopes]
        elif isinstance(outer, ir.Call) and _waits_for_the_run(outer, frame):
            found.append(_seconds(Invocation(outer, frame), "timeout", 1))
    return strongest(found)


def _unless_moved(limit: Reading, timeout: ir.Call, block: ir.With) -> Reading:
    """A loop that holds the timeout can put its deadline off, as with `reschedule`."""
    name = syntax.dotted(timeout.parent.target) if isinstance(timeout.parent, ir.Assign) else ""
    loops = (node for node in ir.walk(*block.body) if isinstance(node, ir.Loop))
    is_held = limit.state is State.SET and bool(name) and any(syntax.mentions(loop, {name}) for loop in loops)
    return limit._replace(state=State.UNKNOWN, note="the loop may put its deadline off") if is_held else limit


def _waits_for_the_run(call: ir.Call, frame: Frame) -> bool:
    if syntax.last_name(call.callee) != "wait_for" or not call.items or not _is(call, frame, _WAITS):
        return False
    # A deadline for each message is none for the run.
    awaited = call.items[0].value
    return not (isinstance(awaited, ir.Call) and syntax.last_name(awaited.callee).strip("_").endswith("next"))


def _seconds(invocation: Invocation, name: str, position: int) -> Reading:
    value = arguments.argument(invocation, name, position)
    amount = values.number(value)
    label = syntax.spelled(invocation.call)
    reading = Reading(State.SET, origin=invocation.expr, amount=amount, unit="seconds", name=label)
    if amount == math.inf or (value is not values.ABSENT and values.is_missing(value)):
        return NOT_SET
    if amount is None and any(isinstance(root, values.Unknown) or values.is_null(root) for root in values.roots(value)):
        return reading._replace(state=State.UNKNOWN, note="its time may be `None`")
    return amounts.held_to_ceiling(reading, invocation.frame.context.program.settings)


def _consumer_limit(place: ir.Node, frame: Frame, judge: Judge) -> Reading:
    parent = syntax.consumer(place)
    if isinstance(parent, ir.Item) and isinstance(call := parent.parent, ir.Call):
        zipped = syntax.last_name(call.callee) == "zip" and any(_is_range(item.value) for item in call.items)
        if zipped or (syntax.last_name(call.callee) == "islice" and _is(call, frame, _SLICES)):
            return Reading(State.SET, origin=BoundExpr(call, frame), name=syntax.last_name(call.callee))
        for entered in calls.entered(call, frame):
            name = arguments.parameter_for(parent, call, entered.scope.function)
            for loop in entered.scope.index.loops:
                if loop.iterable is not None and any(syntax.dotted(node) == name for node in ir.walk(loop.iterable)):
                    return consumer_limit(loop, entered)
    if (reader := syntax.reading_loop(place)) is not None:
        return judge(reader, frame)
    return NOT_SET


def _is_range(node: ir.Node) -> bool:
    return isinstance(node, ir.Call) and syntax.last_name(node.callee) == "range"
