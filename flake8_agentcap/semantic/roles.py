"""What a call runs: the project's functions, or something outside with a role from the catalog or from its name."""

from __future__ import annotations

from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.catalog.model import Does
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.inference import calls, expressions, operators, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import ClassValue, Closure, External, Value
from flake8_agentcap.semantic.program import Program, rough_project_wide
from flake8_agentcap.semantic.scopes import Scope

QUESTIONS: frozenset[Does] = frozenset({"asks", "may_ask"})
WAITS: frozenset[Does] = QUESTIONS | {"waits", "may_wait"}
_READS_KEYS = ("stdin.on", "stdin.once")


class Resolved(NamedTuple):
    role: Does | None  # None for a call of the project's own functions, whose code says what it does
    functions: tuple[Scope, ...]
    is_open: bool = False  # one caller's arguments may tell more
    is_unknown: bool = False


def resolved(call: ir.Call, frame: Frame) -> Resolved:
    """Most calls run the same whoever calls their function, and that is worked out once."""
    found = calls_in(frame.context.program.view_of(frame.scope), frame.scope).get(call)
    is_any_call = not frame.context.assumed and frame is frame.context.frame(frame.scope)
    if found is not None and (is_any_call or not found.is_open):
        return found
    if call not in frame.notes:
        frame.notes[call] = _resolve(call, frame)
    closed: Resolved = frame.notes[call]
    return closed


def role_of(call: ir.Call, frame: Frame) -> Does | None:
    return resolved(call, frame).role


@rough_project_wide
def calls_in(program: Program, scope: Scope) -> dict[ir.Call, Resolved]:
    frame = program.context().frame(scope)
    return {call: _resolve(call, frame) for call in scope.index.calls}


def _resolve(call: ir.Call, frame: Frame) -> Resolved:
    frame.context.renew()
    targets = [target for target, _ in calls.targets(call, frame)]
    role = _role(targets, call.callee, call, frame)
    functions = tuple(callee.scope for callee in call_graph.callees(call, frame)) if role is None else ()
    unknown = [target for target in targets if isinstance(target, values.Unknown)]
    is_plain = role == "pure" and name_suggests("text_method", syntax.last_name(call.callee))
    is_open = not is_plain and any(target.needs for target in unknown) and not _is_declared(call, functions, frame)
    return Resolved(role, functions, is_open or len(functions) > 1, len(unknown) == len(targets))


def _is_declared(call: ir.Call, functions: tuple[Scope, ...], frame: Frame) -> bool:
    """Whether the receiver's declared class says which method runs, whoever hands it in."""
    if not functions or not isinstance(call.callee, ir.Member) or any(map(call_graph.is_abstract, functions)):
        return False
    owners = values.roots(expressions.evaluate(call.callee.owner, frame))
    unknown = [owner for owner in owners if isinstance(owner, values.Unknown)]
    return bool(unknown) and all(one.owner for one in functions) and all(owner.declared for owner in unknown)


def handed_role(call: ir.Call, frame: Frame) -> Does | None:
    """That of an outside function which the call is handed and runs, as in `to_thread(input)`."""
    for given in (item.value for item in call.items[:2] if isinstance(item.value, ir.Name | ir.Member)):
        if (role := _role(values.roots(expressions.evaluate(given, frame)), given, None, frame)) in WAITS:
            return role
    return "may_wait" if _promises_input(call, frame) else None


def _promises_input(call: ir.Call, frame: Frame) -> bool:
    """Events keep such a promise, out of sight, so only its listener, or the name of its function, can tell."""
    name = frame.scope.function.name
    if syntax.last_name(call.callee) != "Promise" or not isinstance(syntax.consumer(call), ir.Return):
        return False
    executors = [frame.scope.index.inner[item.value] for item in call.items if isinstance(item.value, ir.Function)]
    listens = any(syntax.spelled(one).endswith(_READS_KEYS) for scope in executors for one in scope.index.calls)
    if not (listens or name_suggests("waits_for_input", name) or name_suggests("asks_person", name)):
        return False
    is_a_pause = any("setTimeout" in one.calls_by_name and len(one.index.calls) == 1 for one in executors)
    sure = ((inner, frame.inner(one)) for one in executors for inner in one.index.calls if not syntax.guards(inner))
    return not is_a_pause and not any(role_of(*inner) in ("asks", "waits") for inner in sure)


def brings_no_work(call: ir.Call, scope: Scope, loop: ir.Node | None = None) -> bool:
    """For one that may wait: whether it reads a response or a file that the function, or the loop's lap, has opened."""
    if not name_suggests("reads_on", syntax.last_name(call.callee)):
        is_tested = isinstance(call.parent, ir.Operation) and syntax.word(call.parent.operands[-1]) == "None"
        return syntax.last_name(call.callee) == "poll" and not call.items and is_tested  # of a process
    source = call.callee if isinstance(call.callee, ir.Member) or not call.items else call.items[0].value
    events = scope.index.events.get((scope.variable(source) or ("",))[0], ())
    given = [
        event.value for event in events if event.rebinds and event.value and not isinstance(event.value, ir.Literal)
    ]
    is_made = all(any(isinstance(part, ir.Call) for part in ir.walk(value)) for value in given)
    return bool(given) and is_made and all(loop is None or syntax.is_within(value, loop) for value in given)


def _role(targets: list[Value], callee: ir.Node, call: ir.Call | None, frame: Frame) -> Does | None:
    if any(isinstance(target, Closure) for target in targets):
        return None
    catalog = frame.context.program.catalog
    names = [target.name for target in targets if isinstance(target, External)]
    known = {role for name in names for role in catalog.roles.find(name)[:1]}
    if known:
        role = min(known)
        if role == "clock" and call is not None and call.items and any(map(operators.is_class_name, names)):
            return "pure"  # `new Date(text)`
        # Python's `input` is also a usual name for a parameter, which no caller is known to fill.
        is_mixed = len(known) > 1 or not all(isinstance(target, External) for target in targets)
        is_typed = all(isinstance(t, External) or (isinstance(t, values.Unknown) and t.needs) for t in targets)
        return {"asks": "may_ask", "waits": "may_wait"}.get(role, role) if is_mixed and not is_typed else role  # type: ignore[return-value]
    if any(isinstance(target, ClassValue) for target in targets):
        return "pure"
    if any(operators.is_class_name(name) for name in names):
        return "pure"
    spelled = syntax.spelled(callee)
    if (
        names == ["global.next"]
        and call is not None
        and call.items
        and isinstance(call.items[0].value, ir.Loop | ir.Call)
    ):
        return "pure"  # the first of what is at hand
    if name_suggests("asks_person", spelled) and not any(map(catalog.is_framework, names)):
        return "own" if not names and _is_a_getter(callee, frame.context.program) else "may_ask"
    is_bare = call is not None and not any(item.name is None for item in call.items)
    if name_suggests("waits_for_input", spelled) or (is_bare and syntax.last_name(callee) in ("get", "take")):
        return "may_wait"
    if name_suggests("enforces_limit", spelled):
        return "may_stop"
    if isinstance(callee, ir.Member) and name_suggests("plain_method", callee.name or ""):
        return "pure"
    is_of_a_path = not names and isinstance(callee, ir.Member) and name_suggests("path_method", callee.name or "")
    if is_of_a_path or any(map(catalog.is_framework, names)):
        return "own"
    return "pure" if any(name.startswith("global.") and name.count(".") == 1 for name in names) else "outside"


def _is_a_getter(callee: ir.Node, program: Program) -> bool:
    """For an unknown receiver: whether each of the project's methods of that name only returns a field."""
    methods = call_graph.namesakes(program, callee.name) if isinstance(callee, ir.Member) and callee.name else []
    results = [found.value for one in methods for found in one.index.returns]
    is_plain = not any(one.index.calls or one.function.is_async for one in methods)
    return is_plain and bool(results) and all(isinstance(result, ir.Member) for result in results)
