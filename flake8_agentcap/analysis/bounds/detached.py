"""Calls whose work the caller does not wait for, so that neither its errors nor its waits hold the caller up."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_agentcap import ir
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.scopes import Scope

_TASKS = frozenset({"create_task", "ensure_future"})
_THREADS = frozenset({"Thread", "Timer", "submit", "call_soon", "call_later"})
_RACES = frozenset({"race", "any", "wait"})


def is_detached(call: ir.Call, callees: Sequence[Scope], home: Scope) -> bool:
    """For one of the project's functions: a coroutine or a generator whose result nothing awaits or reads."""
    if not all(_gives_a_promise(callee) or callee.index.yields for callee in callees):
        return False
    is_unused = (_is_dropped(call) and not isinstance(call.parent, ir.With)) or _is_kept_unread(call, home)
    return is_only_tested(call, callees) or is_unused or is_caught(call) or _runs_beside(call)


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


def is_only_tested(call: ir.Call, callees: Sequence[Scope]) -> bool:
    """Whether a test lacks its `await`, so that it is of the promise and always true."""
    parent = call.parent
    is_a_test = getattr(parent, "test", None) is call or getattr(parent, "operator", "") == "not"
    return is_a_test and all(map(_gives_a_promise, callees))


def _gives_a_promise(function: Scope) -> bool:
    made = [syntax.dotted(syntax.callee_of(found.value or found)) for found in function.index.returns]
    return function.function.is_async or set(made) == {"Promise"}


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


def starts_a_thread(runner: ir.Call) -> bool:
    """For a library's call that runs its argument: whether the caller goes on meanwhile."""
    is_joined = isinstance(runner.parent, ir.Member) and runner.parent.name == "result"
    return syntax.last_name(runner.callee) in _THREADS and not is_joined


def may_not_block(wait: ir.Call, frame: Frame) -> bool:
    """For a library's wait: it is one side of a race, or a question of Node's whose answer comes later."""
    if _runs_beside(wait) or is_caught(wait):
        return True
    names = (target.name for target, _ in calls.targets(wait, frame) if isinstance(target, values.External))
    if not any(name.startswith(("readline.", "readline/")) for name in names):
        return False
    executor = frame.scope.function.parent
    is_promised = executor is not None and syntax.last_name(syntax.callee_of(executor.parent or executor)) == "Promise"
    return not is_promised and _is_dropped(wait)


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
