"""What else the program does with a run's options, so that a fix changes none of it."""

from __future__ import annotations

from flake8_agentcap import ir
from flake8_agentcap.analysis.runs.sites import RunSite
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls, classes, expressions, members, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import BoundExpr, External, Value
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.scopes import Scope

Mention = tuple[ir.Node, Scope]

_ADDING = frozenset({"update", "append", "extend", "push"})
_PURE = frozenset(
    {
        *("global.float", "global.int", "global.max", "global.min", "global.pow", "decimal.Decimal"),
        *("global.Number", "global.Math.max", "global.Math.min", "global.Math.pow"),
    }
)
_OPEN_TYPES = ("any", "object", "Record")
_STATEMENT_HOLDERS = (ir.If, ir.Loop, ir.Block, ir.Try, ir.Handler, ir.With)


def is_inert(expr: BoundExpr) -> bool:
    """Whether evaluating it does nothing but give a value, so that it can be dropped."""
    return all(_is_inert(node, expr.frame) for node in ir.walk(expr.node))


def _is_inert(node: ir.Node, frame: Frame) -> bool:
    match node:
        case ir.Call():
            limiters = frame.context.program.catalog.limiters
            return all(name in _PURE or limiters.find(name) for name in callees(node, frame))
        case ir.Member(name=str(name)):
            owners = values.roots(expressions.evaluate(node.owner, frame))
            return not any(_runs_a_getter(owner, name) for owner in owners)
        case ir.Operation():
            return node.operator not in ("await", *syntax.YIELDS, "del")
        case ir.Function():
            return node.kind != "property"
    return isinstance(node, ir.Literal | ir.Name | ir.Member | ir.Item | ir.Record | ir.ListOf | ir.Template)


def _runs_a_getter(owner: Value, name: str) -> bool:
    if isinstance(owner, values.Instance):
        functions = [method.scope.function for method in classes.methods(owner.kind, owner)]
    else:
        items = owner.record.items if isinstance(owner, values.Mapping) else []
        functions = [item.value for item in items if isinstance(item.value, ir.Function)]
    return any(function.name == name and function.kind == "property" for function in functions)


def callees(call: ir.Call, frame: Frame) -> list[str]:
    """An empty name stands for anything but an external function."""
    return [target.name if isinstance(target, External) else "" for target, _ in calls.targets(call, frame)] or [""]


@memoized
def is_read(program: Program, key: str) -> bool:
    """Whether the checked file may read a member or an entry of that name, from anything."""
    return any(_reads(node, key) for scope in program.top.within([key]) for node in scope.nodes)


def _reads(node: ir.Node, key: str) -> bool:
    if isinstance(node, ir.Assign) and isinstance(node.target, ir.Record):
        return any(item.name == key for item in node.target.items)
    return isinstance(node, ir.Member | ir.Literal) and syntax.word(node) == key


class OwnUse:
    """Whether an object goes to one run and nowhere else. `path` has the names that lead to the cap."""

    def __init__(self, site: RunSite, path: frozenset[str | None]) -> None:
        self._site, self._path = site, path
        self._context = site.judgement.use.frame.context
        self._seen: set[tuple[Scope, str]] = set()

    def holds_for(self, expr: BoundExpr) -> bool:
        self._seen.clear()
        return expr.frame.scope.module is self._site.scope.module and self._goes_to_run(expr.node, expr.frame.scope)

    def _goes_to_run(self, node: ir.Node, scope: Scope) -> bool:
        if node is self._site.call:
            return True
        match node.parent:
            case ir.Item(parent=ir.Call() as call) if call is not self._site.call:
                made = values.sole(expressions.evaluate(call, self._context.frame(scope)))
                keeps_it = isinstance(made, External) and members.is_framework_object(made)
                return keeps_it and self._goes_to_run(call, scope)
            case ir.Item(parent=ir.Node() as holder):
                return self._goes_to_run(holder, scope)
            case ir.Operation(operator="if" | "and" | "or" | "??", operands=[first, *_]) as choice:
                return node is not first and self._goes_to_run(choice, scope)
            case ir.Operation(operator="|" | "&") as combined:
                return self._goes_to_run(combined, scope)
            case ir.Assign(target=ir.Name(id=variable)) as assign if _is_statement(assign):
                return self._takes_any_option(assign.annotation, scope) and self._is_own_variable(variable, scope)
        return False

    def _takes_any_option(self, annotation: ir.Node | None, scope: Scope) -> bool:
        """TypeScript refuses a key in a literal that a type of the project's own does not declare."""
        if annotation is None or scope.module.language == "python" or syntax.dotted(annotation) in _OPEN_TYPES:
            return True
        declared = values.roots(classes.narrowed(expressions.COMPUTED, annotation, self._context.frame(scope)))
        catalog = self._context.program.catalog
        return any(isinstance(root, External) and catalog.is_framework(root.name) for root in declared)

    def _is_own_variable(self, variable: str, scope: Scope) -> bool:
        program, home = self._context.program, scope.declaring(variable)
        if home is None:
            return False
        if (home, variable) in self._seen:
            return True
        self._seen.add((home, variable))
        is_own = all(self._is_harmless(*mention) for mention in mentions(program, home, variable))
        return is_own and not _may_be_imported(program, home, variable)

    def _is_harmless(self, node: ir.Node, scope: Scope) -> bool:
        match node.parent:
            case ir.Assign(target=target) if target is node:
                return True
            case ir.Member(parent=ir.Call() as call, name=method) as member if call.callee is member:
                if method == "get":
                    return bool(call.items) and self._is_other_key(call.items[0].value)
                return method in _ADDING
            case ir.Member(name=str(name)) as member:
                return name not in self._path or self._is_harmless(member, scope)
        return self._goes_to_run(node, scope)

    def _is_other_key(self, key: ir.Node) -> bool:
        return isinstance(key, ir.Literal) and key.value not in self._path


def _is_statement(assign: ir.Assign) -> bool:
    parent = assign.parent
    return parent is None or (isinstance(parent, _STATEMENT_HOLDERS) and getattr(parent, "test", None) is not assign)


def _may_be_imported(program: Program, home: Scope, variable: str) -> bool:
    if home.outer is not None:
        return False
    if (exports := home.module.exports) is not None:
        return variable in exports.values()
    return any(user is not home for user in program.users(home, variable))


@memoized
def mentions(program: Program, home: Scope, variable: str) -> list[Mention]:
    """Of a variable of `home`; or, for a name like `self.options`, anywhere within `home`."""
    is_field = "." in variable
    scopes = home.within([variable.rpartition(".")[2].partition("#")[0]])
    return [
        (node, scope)
        for scope in scopes
        if is_field or scope.declaring(variable) is home
        for node in scope.places.get(variable, ())
    ]
