"""Python modules that are imported by a computed name, as providers and plug-ins are."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import PurePath

from flake8_agentcap import ir
from flake8_agentcap.frontend import Usage
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.program import Mention, Program, project_wide, readable
from flake8_agentcap.semantic.scopes import Scope

_LOADER = "import_module"


def reads_of_export(program: Program, name: str, path: str) -> Iterator[Mention]:
    """`module.name` and `getattr(module, "name")`, where the module may be the file."""
    return ((node, scope) for node, scope, package in _reads(program, name) if is_in(path, package))


@project_wide
def _reads(program: Program, name: str) -> list[tuple[ir.Node, Scope, str]]:
    found = []
    for scope in readable(program.modules_naming(_LOADER, name, usage=Usage.CALLS), [_LOADER]):
        for node in scope.nodes:
            owner, key = (
                (node.owner, node.name) if isinstance(node, ir.Member) else syntax.looked_up(node) or (node, "")
            )
            found += [(node, scope, package) for package in packages(owner, scope)] if key == name else []
    return found


def packages(module: ir.Node, scope: Scope) -> Iterator[str]:
    """`tools`, for the result of `import_module(f"tools.{name}")` or `import_module(f".{name}", "tools")`."""
    given = (event.value for event in scope.index.events.get(syntax.dotted(module), ()))
    for call in (one for one in (module, *given) if isinstance(one, ir.Call) and one.items):
        start = prefix(call.items[0].value, scope) if syntax.last_name(call.callee) == _LOADER else ""
        if start.endswith("."):
            yield from filter(None, [f"{_base(call, scope) if start.startswith('.') else ''}{start}".strip(".")])


def _base(call: ir.Call, scope: Scope) -> str:
    """The package that a relative name starts from. One that is not written out is taken for the file's own."""
    given = (node.value for node in syntax.given_as(call.items, "package", 1) if isinstance(node, ir.Literal))
    return str(next(given, PurePath(scope.path).parent.name))


def prefix(key: ir.Node, scope: Scope) -> str:
    """The text that a computed name starts with."""
    given = [event.value for event in scope.index.events.get(syntax.dotted(key), ()) if event.value is not None]
    whole = given[0] if len(given) == 1 else key
    first = whole.children()[0] if isinstance(whole, ir.Template | ir.Operation) and whole.children() else None
    return first.value if isinstance(first, ir.Literal) and isinstance(first.value, str) else ""


def is_in(path: str, package: str) -> bool:
    names = tuple(package.split("."))
    return PurePath(path).parent.parts[-len(names) :] == names
