"""Calls whose work the caller does not wait for, so that neither its errors nor its waits hold the caller up."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_agentcap import ir
from flake8_agentcap.frontend import GROWS
from flake8_agentcap.semantic import call_graph, roles, syntax
from flake8_agentcap.semantic.inference import calls
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program, rough_project_wide
from flake8_agentcap.semantic.scopes import Scope

_TASKS = frozenset({"create_task", "ensure_future"})
_DEFERS = frozenset(
    {"Thread", "Timer", "submit", "call_soon", "call_later", "map", "filter"}
    | {"setTimeout", "setImmediate", "queueMicrotask", "nextTick"}
)
_RACES = frozenset({"race", "any", "wait"})


def is_detached(call: ir.Call, callees: Sequence[Scope], frame: Frame) -> bool:
    """For one of the project's functions: a coroutine that is not awaited, or a generator that nothing reads."""
    if all(callee.index.yields for callee in callees):
        return (_is_dropped(call) and not isinstance(call.parent, ir.With)) or _is_kept_unread(call, frame.scope)
    is_left = not is_awaited(call, frame.scope) or is_caught(call) or _runs_beside(call)
    return is_left and all(_gives_a_promise(frame.context.program, callee) for callee in callees)


def is_awaited(node: ir.Node, scope: Scope) -> bool:
    """Whether the function waits for the promise, or for something made of it, or leaves that to its caller."""
    match node.parent:
        case ir.Operation(operator="await" | "yield" | "yield from") | ir.Return() | ir.With():
            return True
        case ir.Assign(target=ir.Name(id=name)) as assign:
            uses = (use for use in scope.places.get(name, ()) if use.order > assign.order)
            return any(is_awaited(use, scope) for use in (assign, *uses))
        case ir.Item(parent=ir.Call() as call) if scope.module.language == "python":
            # Any function but these may run the coroutine to its end, as `asyncio.run` does.
            only_keeps = syntax.last_name(call.callee) in _TASKS | GROWS | {"print"}
            return not only_keeps or is_awaited(call, scope)
        case ir.Item() | ir.ListOf() | ir.Call() | ir.Member(name="then" | "finally" | "catch") as outer:
            return is_awaited(outer, scope)
        case ir.Operation(operator="and" | "or" | "??" | "if") as outer:
            return node is not outer.operands[0] and is_awaited(outer, scope)
        case ir.Loop() as loop:  # it is read with `async for`, or is the element of a comprehension
            return loop.is_async if node is loop.iterable else is_awaited(loop, scope)
    return False


def _is_dropped(call: ir.Call) -> bool:
    """Whether it stands as a statement, with no `await`."""
    return syntax.is_discarded(call) and syntax.consumer(call) is call.parent


def _is_kept_unread(call: ir.Call, home: Scope) -> bool:
    """In a local variable that nothing else names. Entering a `with` is a use."""
    assign = call.parent
    if not isinstance(assign, ir.Assign) or not isinstance(assign.target, ir.Name) or home.outer is None:
        return False
    name = assign.target.id
    places = (place for scope in home.within([name]) for place in scope.places.get(name, ()))
    is_local = home.declaring(name) is home and not isinstance(assign.parent, ir.With)
    return is_local and all(place is assign.target for place in places)


def is_only_tested(call: ir.Call, callees: Sequence[Scope], program: Program) -> bool:
    """Whether a test lacks its `await`, so that it is of the promise and always true."""
    parent = call.parent
    is_a_test = getattr(parent, "test", None) is call or getattr(parent, "operator", "") == "not"
    return is_a_test and all(_gives_a_promise(program, callee) for callee in callees)


def _gives_a_promise(program: Program, function: Scope) -> bool:
    """It is `async`, or only hands on the result of something that is."""
    if function.function.is_async or not function.index.returns:
        return function.function.is_async
    return _hands_on_a_promise(program.view_of(function), function)


@rough_project_wide
def _hands_on_a_promise(program: Program, function: Scope) -> bool:
    def is_one(made: ir.Node | None) -> bool:
        if not isinstance(made, ir.Call):
            return False
        callees = roles.calls_in(program, function)[made].functions
        if callees or syntax.dotted(made.callee) == "Promise":
            return all(one.function.is_async and not one.index.yields for one in callees)
        return calls.has_trait(made, program.context().frame(function), "async")

    return all(is_one(found.value) for found in function.index.returns)


def may_settle_early(promise: ir.Call, executor: Scope) -> bool:
    """Whether the caller may go on before a wait in the executor is over: it does not await, or a timer resolves."""
    resolve = next((parameter.name for parameter in executor.function.parameters), "")
    given = ir.walk(*(item for timer in executor.calls_by_name.get("setTimeout", ()) for item in timer.items))
    inner = (executor.index.inner[node] for node in given if isinstance(node, ir.Function))
    is_timed = resolve in map(syntax.dotted, given) or any(resolve in scope.places for scope in inner)
    return is_timed or _is_dropped(promise)


def is_caught(call: ir.Call) -> bool:
    """As in `await check().catch(…)`, `Promise.allSettled([check()])` and `gather(check(), return_exceptions=True)`."""
    taker = next((one for one in syntax.ancestors(call) if not isinstance(one, ir.Item | ir.ListOf)), None)
    if isinstance(taker, ir.Call) and not syntax.is_within(call, taker.callee):
        keeps_errors = any(
            item.name == "return_exceptions" and syntax.word(item.value) != "False" for item in taker.items
        )
        return keeps_errors or syntax.last_name(taker.callee) == "allSettled"
    return isinstance(call.parent, ir.Member) and call.parent.name == "catch"


def runs_later(runner: ir.Call, frame: Frame) -> bool:
    """For a library's call that runs its argument: whether the caller goes on meanwhile."""
    is_joined = isinstance(runner.parent, ir.Member) and runner.parent.name == "result"
    return (syntax.last_name(runner.callee) in _DEFERS and not is_joined) or _is_not_awaited(runner, frame)


def role_here(role: str, wait: ir.Call, frame: Frame) -> str:
    """A library's wait holds nothing up if its result is dropped, and need not if that is kept or in a race."""
    if not _is_not_awaited(wait, frame):
        return "may_wait" if _runs_beside(wait) or is_caught(wait) else role
    return "outside" if _is_dropped(wait) and not any(call_graph.handed_functions(wait, frame)) else "may_wait"


def _is_not_awaited(call: ir.Call, frame: Frame) -> bool:
    """In a promise's executor, the call's callback is taken to settle that."""
    is_promised = syntax.handed_to(frame.scope.function, "Promise") is not None
    return not is_promised and not is_awaited(call, frame.scope) and calls.has_trait(call, frame, "async")


def _runs_beside(call: ir.Call) -> bool:
    """Whether it is made a task that is not awaited at once, or is one of several of which the first will do."""
    for outer in syntax.ancestors(call):
        if isinstance(outer, ir.Call):
            name = syntax.last_name(outer.callee)
            is_a_race = (
                name in _RACES and isinstance(outer.callee, ir.Member) and not syntax.is_within(call, outer.callee)
            )
            return is_a_race or (name in _TASKS and syntax.consumer(outer) is outer.parent)
        if not isinstance(outer, ir.Item | ir.ListOf):
            break
    return False
