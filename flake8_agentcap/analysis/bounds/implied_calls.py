"""The project's methods that run where no call is written: properties, special methods and wrappers."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_agentcap import ir
from flake8_agentcap.frontend import Usage
from flake8_agentcap.semantic import roles, syntax
from flake8_agentcap.semantic.inference import calls, classes, expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program, rough_project_wide
from flake8_agentcap.semantic.scopes import Scope


def getters(node: ir.Node, frame: Frame) -> list[Frame]:
    """Those of a property that nothing assigns to. One with a plain setter is as good as a field."""
    program = frame.context.program
    if not isinstance(node, ir.Member) or node.name is None:
        return []
    if not _may_be_a_property(program.view_of(frame.scope), node, frame.scope):
        return []
    owners = values.roots(expressions.evaluate(node.owner, frame))
    methods = (classes.method(owner, node.name) for owner in owners if isinstance(owner, values.Instance))
    found = [one for one in methods if one is not None and one.scope.function.kind == "property"]
    uses = program.mentions(node.name, Usage.CHANGES) if found else []
    if any(isinstance(use, ir.Member) and syntax.is_target(use) for use, _ in uses):
        return []
    return [entered for getter in found if (entered := calls.enter(getter, None))]


def special_method(subject: ir.Node, names: Sequence[str], frame: Frame) -> ir.Call | None:
    """A call of the first of those methods that the subject's class has."""
    if frame.scope.module.language != "python" or not isinstance(subject, ir.Name | ir.Member | ir.Call):
        return None
    return _special_method(frame.context.program.view_of(frame.scope), subject, tuple(names), frame.scope)


@rough_project_wide
def _special_method(program: Program, subject: ir.Node, names: tuple[str, ...], scope: Scope) -> ir.Call | None:
    """It is remembered, since each pass over a cycle must meet the same call."""
    if not any(program.mentions(name, Usage.DEFINES) for name in names):
        return None
    found = values.roots(expressions.evaluate(subject, program.context().frame(scope)))
    objects = [one for one in found if not (isinstance(one, values.Unknown) and one.declared)]
    for name in names if objects else ():
        if all(isinstance(one, values.Instance) and classes.method(one, name) for one in objects):
            call = ir.Call(subject.line, subject.column, ir.Member(subject.line, subject.column, subject, name), [])
            call.callee.parent, call.parent, call.order = call, subject.parent, subject.order
            return call
    return None


def handlers_of(manager: ir.Node, frame: Frame) -> list[ir.Handler]:
    """Those around a context manager's `yield`; or one for all errors, where its `__exit__` may give true."""
    if isinstance(manager, ir.Call) and (functions := roles.resolved(manager, frame).functions):
        return [handler for one in functions if one.index.yields for handler in swallowing(one)]
    if (leaving := special_method(manager, ("__exit__", "__aexit__"), frame)) is None:
        return []
    results = (found.value for one in roles.resolved(leaving, frame).functions for found in one.index.returns)
    may_be_true = any(one is not None and syntax.word(one) not in ("None", "False") for one in results)
    return [ir.Handler(manager.line, manager.column, [], None, [])] if may_be_true else []


def swallowing(wrapper: Scope) -> list[ir.Handler]:
    """Its handlers, if it raises nothing again."""
    nodes = [node for scope in wrapper.within() for node in scope.nodes]
    raises = any(isinstance(node, ir.Raise) or syntax.ends_process(node) for node in nodes)
    return [] if raises else [node for node in nodes if isinstance(node, ir.Handler)]


def has_odd_setter(program: Program, name: str) -> bool:
    """Whether a property of that name may keep something else than what it is given."""
    for use, scope in program.mentions(name, Usage.COMPUTES):
        setter = use.parent.value if isinstance(use.parent, ir.Assign) else None
        if isinstance(setter, ir.Function) and syntax.dotted(use) in (f"{name}#setter", f"{name}#set"):
            given = {parameter.name for parameter in setter.parameters}
            nodes = scope.index.inner[setter].nodes
            stores = [node for node in nodes if isinstance(node, ir.Assign) and not syntax.guards(node)]
            if not any(not one.operator and syntax.dotted(one.value or one) in given for one in stores):
                return True
            if any(isinstance(node, ir.Assign) and syntax.dotted(node.target) in given for node in nodes):
                return True
    return False


@rough_project_wide
def _may_be_a_property(program: Program, node: ir.Member, scope: Scope) -> bool:
    """It spares evaluating the owner anew wherever the function is inlined."""
    if not any(_is_a_getter(use) for use, _ in program.mentions(node.name or "", Usage.COMPUTES)):
        return False
    owners = values.roots(expressions.evaluate(node.owner, program.context().frame(scope)))
    found = (classes.method(owner, node.name or "") for owner in owners if isinstance(owner, values.Instance))
    is_open = any(isinstance(owner, values.Unknown) and owner.needs for owner in owners)
    may_be_overridden = any(isinstance(owner, values.Instance) and owner.invocation is None for owner in owners)
    return is_open or may_be_overridden or any(one and one.scope.function.kind == "property" for one in found)


def _is_a_getter(name: ir.Node) -> bool:
    function = name.parent.value if isinstance(name.parent, ir.Assign) else None
    return isinstance(function, ir.Function) and function.kind == "property"
