"""What a call does that leaves the project: from the catalog if its callee resolves, else as far as its name hints."""

from __future__ import annotations

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.catalog.model import Does
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls, expressions, operators, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import ClassValue, Closure, External, Value

QUESTIONS: frozenset[Does] = frozenset({"asks", "may_ask"})
WAITS: frozenset[Does] = QUESTIONS | {"waits", "may_wait"}


def role_of(call: ir.Call, frame: Frame) -> Does | None:
    """None for a call of the project's own function, whose code says what it does."""
    key = ("role", call)
    if key not in frame.notes:
        frame.context.renew()
        frame.notes[key] = _role([target for target, _ in calls.targets(call, frame)], call.callee, call, frame)
    role: Does | None = frame.notes[key]
    return role


def handed_role(call: ir.Call, frame: Frame) -> Does | None:
    """That of an outside function which the call is handed and runs, as in `to_thread(input)`."""
    for given in (item.value for item in call.items[:2] if isinstance(item.value, ir.Name | ir.Member)):
        if (role := _role(values.roots(expressions.evaluate(given, frame)), given, None, frame)) in WAITS:
            return role
    return None


def _role(targets: list[Value], callee: ir.Node, call: ir.Call | None, frame: Frame) -> Does | None:
    if any(isinstance(target, Closure) for target in targets):
        return None
    catalog = frame.context.program.catalog
    names = [target.name for target in targets if isinstance(target, External)]
    known = {role for name in names for role in catalog.roles.find(name)[:1]}
    if known:
        role = min(known)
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
        return "may_ask"
    is_bare = call is not None and not any(item.name is None for item in call.items)
    if name_suggests("waits_for_input", spelled) or (is_bare and syntax.last_name(callee) in ("get", "take")):
        return "may_wait"
    if name_suggests("enforces_limit", spelled):
        return "may_stop"
    if isinstance(callee, ir.Member) and name_suggests("plain_method", callee.name or ""):
        return "pure"
    if any(map(catalog.is_framework, names)):
        return "own"
    return "pure" if any(name.startswith("global.") and name.count(".") == 1 for name in names) else "outside"
