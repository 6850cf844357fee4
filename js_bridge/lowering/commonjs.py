"""Imports and exports that are ordinary expressions: `require`, `import()` and `module.exports`."""

from __future__ import annotations

import re

from flake8_agentcap import ir
from js_bridge.lowering.context import Context

# `new Function("m", "return import(m)")` hides an import from compilers that would turn it into `require`.
_RETURNS_IMPORT = re.compile(r"\s*return\s+import\(\s*\w+\s*\)[;\s]*")


def loaded_module(context: Context, callee: ir.Node, argument: ir.Node) -> str | None:
    """The module that a call loads, if it is such a call and its specifier is known."""
    if isinstance(callee, ir.Name):
        written = _written(callee)
        if written not in ("require", "import") and not _holds_loader(context, written):
            return None
    elif not _makes_loader(context, callee):
        return None
    if isinstance(argument, ir.Literal) and isinstance(argument.value, str):
        return context.file.module_named(argument.value)
    if isinstance(argument, ir.Name) and (owner := context.scope.owner_of(_written(argument))):
        specifier = owner.constants.get(_written(argument))
        return None if specifier is None else context.file.module_named(specifier)
    return None


def note_variable(context: Context, variable: ir.Name, value: ir.Node, is_constant: bool) -> None:
    """Remember a declaration that a later import may depend on."""
    written = _written(variable)
    if is_constant and isinstance(value, ir.Literal) and isinstance(value.value, str):
        (context.scope.owner_of(written) or context.scope).constants[written] = value.value
    elif _makes_loader(context, value):
        (context.scope.owner_of(written) or context.scope).loaders.add(written)
        context.file.loaders.add(written)


def _holds_loader(context: Context, written: str) -> bool:
    owner = context.scope.owner_of(written) if written in context.file.loaders else None
    return owner is not None and written in owner.loaders


def _makes_loader(context: Context, node: ir.Node) -> bool:
    if not isinstance(node, ir.Call) or not node.items:
        return False
    if isinstance(node.callee, ir.Member):
        return node.callee.name == "createRequire"
    if not isinstance(node.callee, ir.Name):
        return False
    if node.callee.id == "Function":
        body = node.items[-1].value
        return isinstance(body, ir.Literal) and _RETURNS_IMPORT.fullmatch(str(body.value)) is not None
    return _written(node.callee) in context.file.loader_factories


def _written(name: ir.Name) -> str:
    return name.id.partition("#")[0]


def export_variable(context: Context, exported: str, line: int, column: int) -> ir.Name:
    """The variable of an export that has none in the source."""
    variable = context.file.exports[exported] = f"#{exported}"
    context.locals.add(variable)
    return ir.Name(line, column, variable)


def exported_variable(context: Context, member: ir.Member) -> ir.Node:
    """`exports.a` is the variable of that export, once the module has assigned it."""
    if member.name in context.file.exports and _is_exports(context, member.owner):
        variable = context.file.exports[member.name]
        if variable.startswith("#"):
            return ir.Name(member.line, member.column, variable)
    return member


def assignment(context: Context, target: ir.Node, value: ir.Node) -> ir.Assign:
    if context.is_module and isinstance(target, ir.Member):
        if _is_exports(context, target):
            context.file.exports_itself = True
            _export_entries(context, value)
            target = export_variable(context, "default", target.line, target.column)
        elif target.name is not None and _is_exports(context, target.owner):
            target = export_variable(context, target.name, target.line, target.column)
    return ir.Assign(target.line, target.column, target, value)


def _is_exports(context: Context, node: ir.Node) -> bool:
    if isinstance(node, ir.Member):
        return node.name == "exports" and _is_global(context, node.owner, "module")
    return _is_global(context, node, "exports")


def _is_global(context: Context, node: ir.Node, name: str) -> bool:
    return isinstance(node, ir.Name) and node.id == name and context.scope.owner_of(name) is None


def _export_entries(context: Context, value: ir.Node) -> None:
    if isinstance(value, ir.Import):
        context.file.star_modules.append(value.module)
    if not isinstance(value, ir.Record):
        return
    for item in value.items:
        if item.spread and isinstance(item.value, ir.Import):
            context.file.star_modules.append(item.value.module)
        elif item.name is None or item.name == "default":
            continue
        elif isinstance(item.value, ir.Name):
            context.file.exports[item.name] = item.value.id
        else:
            position = item.line, item.column
            entry = ir.Member(*position, ir.Name(*position, "#default"), item.name)
            context.trailing.append(ir.Assign(*position, export_variable(context, item.name, *position), entry))
