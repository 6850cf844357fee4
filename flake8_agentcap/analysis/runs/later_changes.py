"""Whether a run's options may change while the framework holds them. If it were given a copy, it would miss that."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis.runs.sharing import Mention, callees, mentions
from flake8_agentcap.analysis.runs.sites import RunSite
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls, classes, expressions, values
from flake8_agentcap.semantic.inference.values import BoundExpr
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.scopes import Scope

Variable = tuple[Scope, str]  # with the scope that declares it; for a field, the module

_CHOICES = ("if", "and", "or", "??")
_READING = frozenset({"get", "copy", "items", "keys", "values", "model_copy", "model_dump"})
_VIEWERS = ("global.print", "global.console.", "global.JSON.", "json.", "logging.", "dataclasses.", "copy.")


def may_change_later(site: RunSite, argument: ir.Node, path: frozenset[str | None]) -> bool:
    """`path` has the names that lead to the cap."""
    end, frame = _end_of_run(site), site.judgement.use.frame.context.frame(site.scope)
    if end is site.call:
        return False
    program = frame.context.program
    found = _aliases(program, argument, site.scope, path)
    changes = (change for variable in found for change in _changes(program, *variable))
    if end is not None:
        return any(scope is site.scope and syntax.is_within(node, end) for node, scope in changes)
    is_imported_and_changed = _is_changed_by_its_module(expressions.evaluate(argument, frame), site)
    return is_imported_and_changed or any(_may_follow(node, scope, site) for node, scope in changes)


def _end_of_run(site: RunSite) -> ir.Node | None:
    """The call, or the loop that reads it, where the run is over after that."""
    use, call = site.judgement.use, site.call
    if use.spec.runs and (use.run is None or use.run.call is not call):
        return None  # a constructor keeps its options
    if isinstance(call.parent, ir.Loop) and call.parent.iterable is call:
        return call.parent
    is_awaited = syntax.consumer(call) is not call.parent
    return call if is_awaited or syntax.is_discarded(call) else None


def _aliases(program: Program, argument: ir.Node, scope: Scope, path: frozenset[str | None]) -> set[Variable]:
    """The variables that may hold the same object, or one within it on the way to the cap."""
    found: set[Variable] = set()
    pending = [(argument, scope)]
    while pending:
        node, scope = pending.pop()
        if isinstance(node, ir.Operation) and node.operator in _CHOICES:
            pending += [(operand, scope) for operand in node.operands[node.operator == "if" :]]
        elif isinstance(node, ir.Record):
            pending += [(item.value, scope) for item in node.items if item.spread or item.name in path]
        elif isinstance(node, ir.Call):
            pending += _handed_out(program, node, scope)
        elif (named := scope.variable(node)) is not None:
            home = scope.top if "." in named[0] else scope.declaring(named[0])
            if home is not None and (home, named[0]) not in found:
                found.add((home, named[0]))
                pending += _linked(program, home, named[0])
    return found


def _handed_out(program: Program, call: ir.Call, scope: Scope) -> Iterator[Mention]:
    """What a helper returns and also keeps."""
    for home in (frame.scope for frame in calls.entered(call, program.context().frame(scope))):
        for value in (found.value for found in home.index.returns):
            if isinstance(value, ir.Member) or (isinstance(value, ir.Name) and home.declaring(value.id) is not home):
                yield value, home


@memoized
def _linked(program: Program, home: Scope, variable: str) -> list[Mention]:
    """The other side of each assignment to or from the variable."""
    return [
        (node.parent.value if node.parent.target is node else node.parent.target, scope)
        for node, scope in mentions(program, home, variable)
        if isinstance(node.parent, ir.Assign) and node.parent.value is not None
    ]


@memoized
def _changes(program: Program, home: Scope, variable: str) -> list[Mention]:
    return [(node, scope) for node, scope in mentions(program, home, variable) if _may_change(program, node, scope)]


def _may_change(program: Program, node: ir.Node, scope: Scope) -> bool:
    """Whether the object is changed here, or gets into hands that may change it."""
    match node.parent:
        case ir.Member(parent=ir.Call(callee=callee), name=method) as member if callee is member:
            return method not in _READING
        case ir.Member() as member:
            return _is_stored_into(member)
        case ir.Assign(target=target, operator=operator):
            return target is node and bool(operator)
        case ir.Item(spread="", parent=ir.Call() as call):
            return not _only_reads(program, call, scope)
        case ir.Item(spread="", parent=ir.Node() as holder):
            return _may_change(program, holder, scope)
        case ir.Operation(operator=operator) as choice if operator in _CHOICES:
            return _may_change(program, choice, scope)
    return isinstance(node.parent, ir.Return)


def _only_reads(program: Program, call: ir.Call, scope: Scope) -> bool:
    frame = program.context().frame(scope)
    if syntax.last_name(call.callee) in program.catalog.run_methods and not calls.entered(call, frame):
        return True
    return all(name.startswith(_VIEWERS) or program.catalog.is_framework(name) for name in callees(call, frame))


def _is_stored_into(member: ir.Member) -> bool:
    match member.parent:
        case ir.Member(owner=owner) as outer:
            return owner is member and _is_stored_into(outer)
        case ir.Assign(target=target):
            return target is member
    return isinstance(member.parent, ir.Operation) and member.parent.operator == "del"


def _may_follow(node: ir.Node, scope: Scope, site: RunSite) -> bool:
    if scope is not site.scope:
        is_earlier_setup = scope.outer is None and node.line < site.call.line
        return not is_earlier_setup and scope.function.name != classes.INITIALISER
    if node.order > site.call.order:
        return True
    # A change before the call also follows that of the last iteration, unless each has a new object.
    events = scope.index.events.get(syntax.dotted(node), ())
    return any(
        syntax.is_within(node, loop) and not any(one.rebinds and syntax.is_within(one.node, loop) for one in events)
        for loop in syntax.ancestors(site.call)
        if isinstance(loop, ir.Loop)
    )


def _is_changed_by_its_module(value: values.Value, site: RunSite) -> bool:
    """Whether a function of another file, which may run at any time, stores into it."""
    stored = (layer.value for layer in values.layers(value) if isinstance(layer, values.Updated))
    frames = (expr.frame for expr in stored if isinstance(expr, BoundExpr))
    return any(
        frame.scope.module is not site.scope.module and frame.outer is not None and frame.invocation is None
        for frame in frames
    )
