"""The folders that a file itself adds to `sys.path`."""

from __future__ import annotations

import ast
import os
import warnings
from collections.abc import Callable
from typing import NamedTuple

_UNCHANGED = {"builtins.str", "os.fspath", "os.path.abspath", "os.path.realpath", "os.path.normpath"}
_JOINS = {"os.path.join", "pathlib.Path", "pathlib.PurePath"}
_LONGEST_PATH = 4096
_CONSTANTS = {"os.pardir": "..", "os.path.pardir": "..", "os.curdir": "."}


class Addition(NamedTuple):
    folder: str
    is_first: bool  # inserted, not appended
    too_late_for: frozenset[str]  # the top-level modules that are imported before it


def additions(path: str, text: str) -> list[Addition]:
    """In the order in which they run. A folder that depends on the working directory is left out."""
    if "sys" not in text or not any(word in text for word in ("path.insert", "path.append", "path.extend", "sys.path")):
        return []
    reader = _Reader(path)
    try:
        with warnings.catch_warnings(action="ignore"):
            reader.visit(ast.parse(text))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    return reader.found


class _Reader(ast.NodeVisitor):
    def __init__(self, path: str) -> None:
        self.found: list[Addition] = []
        self._names = {"str": "builtins.str"}  # what each imported name stands for
        self._paths: dict[str, str | None] = {"__file__": path}
        self._imported: set[str] = set()

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            first = alias.name.partition(".")[0]
            self._names[alias.asname or first] = alias.name if alias.asname else first
            self._note(node, first)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        self._names |= {alias.asname or alias.name: f"{node.module}.{alias.name}" for alias in node.names}
        self._note(node, "" if node.level else (node.module or "").partition(".")[0])

    def _note(self, node: ast.stmt, module: str) -> None:
        if not node.col_offset:  # an indented import may fail, or run later
            self._imported.add(module)

    def visit_Assign(self, node: ast.Assign) -> None:
        for target in node.targets:
            if isinstance(target, ast.Name):
                self._paths[target.id] = self._path(node.value)
        match node.targets[0], node.value:
            case target, ast.BinOp(left=left, right=right) if self._name(target) == "sys.path":
                self._add_all(left, is_first=True)
                self._add_all(right, is_first=False)
            case ast.Subscript(value=target, slice=ast.Slice()), value if self._name(target) == "sys.path":
                self._add_all(value, is_first=True)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value is not None:
            self.visit_Assign(ast.Assign([node.target], node.value))

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        if self._name(node.target) == "sys.path":
            self._add_all(node.value, is_first=False)

    def visit_Call(self, node: ast.Call) -> None:
        match self._name(node.func), node.args:
            case "sys.path.insert", [position, folder]:
                self._add(folder, is_first=isinstance(position, ast.Constant) and position.value == 0)
            case "sys.path.append", [folder]:
                self._add(folder, is_first=False)
            case "sys.path.extend", [folders]:
                self._add_all(folders, is_first=False)

    def _add_all(self, node: ast.expr, *, is_first: bool) -> None:
        folders = node.elts if isinstance(node, ast.List | ast.Tuple) else []
        for folder in reversed(folders) if is_first else folders:
            self._add(folder, is_first=is_first)

    def _add(self, node: ast.expr, *, is_first: bool) -> None:
        if (folder := self._path(node)) is not None and os.path.isabs(folder):
            self.found.append(Addition(os.path.normpath(folder), is_first, frozenset(self._imported)))

    def _name(self, node: ast.expr) -> str:
        if isinstance(node, ast.Attribute):
            return f"{self._name(node.value)}.{node.attr}"
        return self._names.get(node.id, "") if isinstance(node, ast.Name) else ""

    def _path(self, node: ast.expr) -> str | None:
        match node:
            case ast.Constant(value=str(text)):
                return text
            case ast.Name(id=name):
                return self._paths.get(name)
            case ast.Attribute(value=inner, attr="parent"):
                return self._applied(_parent, inner)
            case ast.Attribute():
                return _CONSTANTS.get(self._name(node))
            case ast.Subscript(value=ast.Attribute(value=inner, attr="parents"), slice=ast.Constant(value=int(count))):
                return self._applied(lambda path: os.path.join(path, *[".."] * min(count + 1, 64)), inner)
            case ast.BinOp(op=ast.Div()):
                return self._applied(os.path.join, node.left, node.right)
            case ast.BinOp(op=ast.Add()):
                return self._applied(lambda *parts: "".join(parts), node.left, node.right)
            case ast.JoinedStr():
                parts = (part.value if isinstance(part, ast.FormattedValue) else part for part in node.values)
                return self._applied(lambda *parts: "".join(parts), *parts)
            case ast.Call(func=ast.Attribute(value=inner, attr="resolve" | "absolute" | "as_posix" | "joinpath")):
                return self._applied(os.path.join, inner, *node.args)
            case ast.Call(args=[first, *_]) if self._name(node.func) == "os.path.dirname":
                return self._applied(_parent, first)
            case ast.Call(args=[_, *_]) if self._name(node.func) in _JOINS | _UNCHANGED:
                return self._applied(os.path.join, *node.args)
        return None

    def _applied(self, function: Callable[..., str], *nodes: ast.expr) -> str | None:
        paths = [self._path(node) for node in nodes]
        return None if None in paths or len(path := function(*paths)) > _LONGEST_PATH else path


def _parent(path: str) -> str:
    return os.path.dirname(os.path.normpath(path))
