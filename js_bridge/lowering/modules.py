"""A file as a whole, and its `import` and `export` statements."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from js_bridge.lowering.commonjs import export_variable
from js_bridge.lowering.context import TOO_DEEP, Context, File, statement
from js_bridge.lowering.functions import decorators
from js_bridge.lowering.scopes import block_names, bound_names
from js_bridge.strings import key_name
from js_bridge.syntax import Document, Syntax, errors_in, field, has_token, parts


def lower_module(document: Document) -> ir.Module:
    file = File(document)
    context = Context(file, None, 0)
    root = document.root
    nodes = [root] if root.is_error else root.named_children
    try:
        context.declare(block_names(document, root.named_children))
        # The top level cannot wait for its first use, since the exports come from it.
        body = ir.Body(context.statements(nodes) + context.trailing, frozenset(context.locals))
    except RecursionError:
        raise document.unreadable(TOO_DEEP, root) from None
    top = ir.Function(1, 0, "", ir.Signature(), document.text, lambda: body)
    damaged = dict.fromkeys(_lines_of(document, error) for error in errors_in(root))
    return ir.Module(
        document.source,
        "javascript",
        top,
        file.exports,
        file.star_modules,
        file.exports_itself,
        list(damaged),
        file.specifiers,
    )


def _lines_of(document: Document, node: Syntax) -> tuple[int, int]:
    return document.position(node.start_byte)[0], document.position(max(node.start_byte, node.end_byte - 1))[0]


def imported_names(document: Document, node: Syntax) -> Iterator[tuple[Syntax, str | None]]:
    """Each variable of an `import` statement, and the export that it holds; None for the module itself."""
    for clause in node.named_children:
        if clause.type == "import_require_clause":
            yield parts(clause)[0], None
        elif clause.type == "import_clause":
            for part in clause.named_children:
                if part.type == "identifier":
                    yield part, "default"
                elif part.type == "namespace_import":
                    yield parts(part)[0], None
                elif part.type == "named_imports":
                    for specifier in part.named_children:
                        if (name := specifier.child_by_field_name("name")) is not None:
                            yield specifier.child_by_field_name("alias") or name, key_name(document, name)


def source_of(node: Syntax) -> Syntax | None:
    """The string that names the module of an `import` or `export` statement."""
    if (source := node.child_by_field_name("source")) is not None:
        return source
    return next((field(part, "source") for part in node.named_children if part.type == "import_require_clause"), None)


def _module_of(context: Context, node: Syntax) -> str | None:
    source = source_of(node)
    return None if source is None else context.file.module_named(key_name(context.document, source) or "")


@statement("import_statement")
def _import(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    module = _module_of(context, node) or ""
    bindings = list(imported_names(context.document, node))
    if not bindings:
        context.hoisted.append(ir.Import(*context.at(node), module))
    for variable, name in bindings:
        written, position = context.text_of(variable), context.at(variable)
        context.declare([written])
        context.hoisted.append(ir.Assign(*position, ir.Name(*position, written), ir.Import(*position, module, name)))
        if name == "createRequire":
            context.file.loader_factories.add(written)


@statement("import_alias")
def _import_alias(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    name, value = parts(node)[:2]
    context.declare([context.text_of(name)])
    out.append(ir.Assign(*context.at(name), context.name(name), context.expression(value)))


@statement("export_statement")
def _export(context: Context, node: Syntax, out: list[ir.Node]) -> None:
    if (declaration := node.child_by_field_name("declaration")) is not None:
        _export_declaration(context, node, declaration, out)
    elif (value := node.child_by_field_name("value")) is not None or has_token(node, "="):
        value = value or parts(node)[0]
        target = export_variable(context, "default", *context.at(value))
        out.append(ir.Assign(target.line, target.column, target, context.expression(value)))
    else:
        _export_names(context, node)


def _export_declaration(context: Context, node: Syntax, declaration: Syntax, out: list[ir.Node]) -> None:
    context.statement(declaration, out)
    if _declares_props(context, declaration):
        for name in bound_names(context.document, declaration):
            position = context.at(declaration)
            out.append(ir.Assign(*position, ir.Name(*position, context.variable(name)), ir.Opaque(*position)))
    leading = node.children_by_field_name("decorator")
    if leading and out and isinstance(out[-1], ir.Assign) and isinstance(out[-1].value, ir.Class):
        out[-1].value.decorators[:0] = decorators(context, leading)
    if not context.is_module:
        return
    if declaration.type in ("internal_module", "module", "import_alias"):
        declaration = parts(declaration)[0]
    is_default = has_token(node, "default")
    for name in bound_names(context.document, declaration):
        context.file.exports["default" if is_default else name] = context.variable(name)


def _declares_props(context: Context, declaration: Syntax) -> bool:
    """In Svelte, `export let x` is set by whoever uses the component."""
    is_svelte = context.document.source.path.lower().endswith(".svelte")
    return is_svelte and context.text_of(declaration).startswith(("let", "var"))


def _export_names(context: Context, node: Syntax) -> None:
    module = _module_of(context, node)
    if module is not None and has_token(node, "*"):
        context.file.star_modules.append(module)
    for clause in node.named_children:
        if clause.type == "namespace_export" and module is not None:
            _export_from(context, clause.children[-1], module, None)
        elif clause.type == "export_clause":
            for specifier in clause.named_children:
                if (name := specifier.child_by_field_name("name")) is None:
                    continue
                alias = specifier.child_by_field_name("alias") or name
                if module is not None:
                    _export_from(context, alias, module, key_name(context.document, name))
                elif context.is_module:
                    context.file.exports[key_name(context.document, alias) or ""] = context.text_of(name)


def _export_from(context: Context, alias: Syntax, module: str, name: str | None) -> None:
    position = context.at(alias)
    target = export_variable(context, key_name(context.document, alias) or "", *position)
    context.hoisted.append(ir.Assign(*position, target, ir.Import(*position, module, name)))
