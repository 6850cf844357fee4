"""Pairs `emitter.on("name", listener)` with the file's own `emitter.emit("name")`."""

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls, classes, expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.scopes import Scope


def emits_for(registration: ir.Call, frame: Frame) -> Iterator[tuple[ir.Call, Scope]]:
    event = _event_of(registration, frame.scope, "on", "addListener")
    for call, scope in frame.scope.top.calls_to("emit") if event else ():
        if _event_of(call, scope, "emit") == event and _is_local(call, frame.context.frame(scope)):
            yield call, scope


def _is_local(emit: ir.Call, frame: Frame) -> bool:
    """Whether it is an emitter of the catalog's, or of a class that extends one."""
    owners = values.roots(expressions.evaluate(emit.callee.children()[0], frame))
    bases = (base for one in owners if isinstance(one, values.Instance) for base in classes.lineage(one.kind)[1])
    inherited = (found for base in bases for found in frame.context.program.catalog.traits.find(f"{base.name}().emit"))
    return calls.has_trait(emit, frame, "emits") or any("emits" in traits for traits in inherited)


def _event_of(call: ir.Call, scope: Scope, *methods: str) -> tuple[object, str, str] | None:
    """Whose variable the emitter is, how it is written, and the event's name."""
    match call:
        case ir.Call(callee=ir.Member(name=method, owner=emitter), items=[ir.Item(value=name), *_]) if (
            method in methods
        ):
            home = scope.declaring(syntax.dotted(emitter).partition(".")[0])
            is_fixed = isinstance(name, ir.Literal | ir.Member) and syntax.word(name)
            return (home.owner or home, syntax.dotted(emitter), syntax.word(name)) if home and is_fixed else None
    return None
