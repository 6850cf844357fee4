"""Calls of a method or function whose name is computed: `getattr(self, f"do_{name}")(…)`, `this[name](…)`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import PurePath

from flake8_agentcap import ir
from flake8_agentcap.project.project import module_word
from flake8_agentcap.semantic import call_graph, plugins, syntax
from flake8_agentcap.semantic.inference import classes, expressions, members, values
from flake8_agentcap.semantic.program import Program, project_wide, readable
from flake8_agentcap.semantic.references import ELEMENT, CallSite, References
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.words import words_in


def computed_callers(program: Program, function: Scope, *, by_prefix: bool = False) -> Iterator[CallSite]:
    """The call graph leaves these out, since any function of the class or module may be meant, or any with a prefix."""
    name = function.function.name
    if function.outer is None or (function.owner is None and function.outer.outer is not None):
        return
    for node, scope, owner, key in (*_by_getattr(program), *_by_key(function), *_in_its_module(program, function)):
        prefix = plugins.prefix(key, scope) if key else ""
        is_meant = name.startswith(prefix) and (bool(prefix) or not (by_prefix or name.startswith("_")))
        if is_meant and scope is not function and _holds(program, owner, scope, function):
            references = References(program, partial(call_graph.plain_callers, program))
            sites = references.follow([(node, scope)], () if key else (ELEMENT, ELEMENT))
            yield from (site._replace(is_looked_up=True) for site in sites if site.kind != "option")


_Lookup = tuple[ir.Node, Scope, ir.Node, ir.Node | None]  # with its owner and its key, unless it lists every member


@project_wide
def _by_getattr(program: Program) -> list[_Lookup]:
    if program.catalog.language != "python":
        return []
    scopes = readable(program.modules_naming("getattr"), ["getattr"])
    found = ((call, scope) for scope in scopes for call in scope.calls_by_name.get("getattr", ()))
    lookups: list[_Lookup] = [
        (call, scope, call.items[0].value, call.items[1].value)
        for call, scope in found
        if len(call.items) > 1 and not isinstance(call.items[1].value, ir.Literal)
    ]
    for scope in readable(program.modules_naming("getmembers", "inspect"), ["getmembers"]):
        listing = (call for call in scope.calls_by_name.get("getmembers", ()) if call.items)
        lookups += [(call, scope, call.items[0].value, None) for call in listing]
    return lookups


def _by_key(function: Scope) -> Iterator[_Lookup]:
    """In JavaScript, `this[key]` in the method's own class; in Python, `globals()[key]` in its own file."""
    top = function.top
    is_python = top.module.language == "python"
    for scope in top.within(["globals" if is_python else "this"]) if is_python or function.owner else ():
        for node in scope.nodes:
            if isinstance(node, ir.Member) and node.name is None and node.key is not None:
                is_own = syntax.dotted(syntax.callee_of(node.owner)) == ("globals" if is_python else "this")
                yield from [(node, scope, node.owner, node.key)] if is_own else ()
            elif isinstance(node, ir.Call) and isinstance(get := node.callee, ir.Member) and get.name == "get":
                is_own = bool(node.items) and syntax.dotted(syntax.callee_of(get.owner)) == "globals"
                yield from [(node, scope, get.owner, node.items[0].value)] if is_own else ()


def _in_its_module(program: Program, function: Scope) -> Iterator[_Lookup]:
    """`tools[key]`, `vars(tools)[key]` and `tools.__dict__[key]`, also through the package that passes it on."""
    words = (module_word(function.path), PurePath(function.path).parent.name) if function.owner is None else ()
    for word in dict.fromkeys(words):
        yield from _subscripts_of_imports(program, word)


@project_wide
def _subscripts_of_imports(program: Program, word: str) -> list[_Lookup]:
    """Of those that may give the module of that name."""
    found: list[_Lookup] = []
    for top in program.modules_holding(word):
        imported = [name for name, events in top.index.events.items() if _may_give(word, name, events[0].value)]
        for scope in readable([top], imported):
            for node in (one for one in scope.nodes if isinstance(one, ir.Member) and one.name is None and one.key):
                if syntax.dotted(owner := _namespace_of(node.owner)) in imported:
                    found.append((node, scope, owner, node.key))
    return found


def _may_give(module: str, variable: str, value: ir.Node | None) -> bool:
    if not isinstance(value, ir.Import):
        return False
    source = value.module if value.name in (None, "default") else value.name
    return words_in(module) <= words_in(f"{variable} {source}")


def _namespace_of(table: ir.Node) -> ir.Node:
    """`tools` for `vars(tools)` and `tools.__dict__`."""
    match table:
        case ir.Member(name="__dict__", owner=owner) | ir.Call(callee=ir.Name(id="vars"), items=[ir.Item(value=owner)]):
            return owner
    return table


def _holds(program: Program, owner: ir.Node, scope: Scope, function: Scope) -> bool:
    is_this_module = isinstance(owner, ir.Member) and owner.key is not None and syntax.dotted(owner.key) == "__name__"
    if is_this_module or (isinstance(owner, ir.Call) and syntax.dotted(owner.callee) == "globals"):
        return function.owner is None and scope.path == function.path
    if function.owner is None and any(plugins.is_in(function.path, one) for one in plugins.packages(owner, scope)):
        return True
    for root in values.roots(expressions.evaluate(owner, program.context().frame(scope))):
        if isinstance(root, values.ModuleValue) and function.owner is None:
            held = call_graph.functions_of(members.get(root, function.function.name))
            if root.path == function.path or any(one.scope is function for one in held):
                return True
        if isinstance(root, values.Instance) and function.owner is not None:
            family = [kind.node for kind in classes.lineage(root.kind)[0]]
            if function.owner in (*family, *dict(program.hierarchy.subclasses(root.kind.node))):
                return True
    return False
