"""How a site can name a symbol: through an import that it already has, or a new one."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import libcst as cst
import libcst.matchers as m

from flake8_agentcap import ir
from flake8_agentcap.editing import layout
from flake8_agentcap.editing.draft import Change, insertion
from flake8_agentcap.editing.editor import Prepare
from flake8_agentcap.python.editing.site import EditSite
from flake8_agentcap.verdict import Symbol

_DOCSTRING = m.Expr(m.SimpleString() | m.ConcatenatedString())
_FUTURE = m.ImportFrom(module=m.Name("__future__"))
_HEADER = re.compile(r"(?:#.*\n)*+\n*+")


class _Import(NamedTuple):
    variable: str
    value: ir.Import
    statement: cst.CSTNode


def existing_reference(site: EditSite, symbol: Symbol) -> str | None:
    for variable, value, _ in _imports(site):
        # A package and its modules export the same class under one name.
        if value.name == symbol.name and _package(value.module) == _package(symbol.module):
            return variable
        if symbol.module == (value.module if value.name is None else f"{value.module}.{value.name}"):
            return f"{variable}.{symbol.name}"
    return None


def reference(site: EditSite, symbol: Symbol) -> str:
    """Raises `Prepare` where an import has to be added first."""
    found = existing_reference(site, symbol)
    if found is None:
        raise Prepare(_new_import(site, symbol))
    return found


def _imports(site: EditSite) -> Iterator[_Import]:
    """The imports that have run when the site is reached, and that nothing hides or replaces there."""
    for function in site.functions:
        bindings = list(site.bindings(function))
        replaced = {name for name, assign, _ in bindings if not _keeps_import(assign.value)}
        for name, assign, has_run in bindings:
            is_visible = has_run and name not in replaced and site.owner_of(name) is function
            if is_visible and isinstance(assign.value, ir.Import):
                yield _Import(name, assign.value, site.spans.statements[assign])


def _keeps_import(value: ir.Node | None) -> bool:
    """`None` is the usual stand-in for a package that is not installed."""
    return value is None or isinstance(value, ir.Import) or (isinstance(value, ir.Literal) and value.value is None)


def _new_import(site: EditSite, symbol: Symbol) -> list[Change]:
    if symbol.module in sys.stdlib_module_names:
        return [_on_top(site, f"import {_free(site, symbol.module)}", is_first=True)]
    name = _free(site, symbol.name)
    line = f"from {symbol.module} import {name}"
    relatives = [each for each in _imports(site) if _package(each.value.module) == _package(symbol.module)]
    for _, value, statement in relatives:
        if value.module == symbol.module and isinstance(statement, cst.ImportFrom):
            return layout.with_name(site.text, _names(site, statement), name, _isort_key)
    # Beside the framework's own import, which may be lazy or optional for a reason.
    for *_, statement in reversed(relatives):
        if (change := _after(site, statement, line)) is not None:
            return [change]
    return [_on_top(site, line, is_first=False)]


def _free(site: EditSite, name: str) -> str:
    """The name, with an alias if the file uses it for something else."""
    alias = name
    while site.owner_of(alias) is not None:
        alias += "_"
    return name if alias == name else f"{name} as {alias}"


def _names(site: EditSite, statement: cst.ImportFrom) -> layout.Listing:
    tokens = [site.spans.tokens[index] for index in site.spans.covered[statement]]
    words = [site.text[start:end] for start, end in tokens]
    first = words.index("import") + 1
    items: list[tuple[int, int]] = []
    for index in range(first, len(words) - (statement.rpar is not None)):
        is_alias = "as" in words[index - 1 : index + 1]
        items.append((items.pop()[0] if is_alias else tokens[index].start, tokens[index].end))
    return layout.Listing(tokens[first - 1].end, tokens[-1].end, items)


def _isort_key(imported: str) -> tuple[int, str]:
    """Constants, then classes, then the rest."""
    name = imported.split()[0]
    return (0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2), name.lower()


def _after(site: EditSite, statement: cst.CSTNode, line: str) -> Change | None:
    """A new line after a statement that has its own."""
    start, end = site.spans.of(statement)
    line_end = layout.end_of_line(site.text, end)
    if line_end is None or not layout.starts_line(site.text, start):
        return None
    return insertion(line_end, f"\n{layout.indent_at(site.text, start)}{line}")


def _on_top(site: EditSite, line: str, is_first: bool) -> Change:
    """Before or after the imports that open the file, and never before its docstring or `__future__`."""
    statements = [site.spans.statements[node] for node in site.top.lower().statements]
    opening = list(takewhile(lambda node: m.matches(node, _DOCSTRING | m.Import() | m.ImportFrom()), statements))
    futures = [index for index, node in enumerate(opening) if m.matches(node, _FUTURE)]
    imports = [node for node in opening[max(futures, default=-1) + 1 :] if not m.matches(node, _DOCSTRING)]
    if imports and is_first and layout.starts_line(site.text, start := site.spans.of(imports[0]).start):
        return insertion(start, f"{line}\n")
    if not opening:
        header = _HEADER.match(site.text)
        return insertion(header.end() if header else 0, f"{line}\n\n")
    last = opening[-1]
    return _after(site, last, line if imports else f"\n{line}") or insertion(site.spans.of(last).end, f"; {line}")


def _package(module: str) -> str:
    return module.partition(".")[0]
