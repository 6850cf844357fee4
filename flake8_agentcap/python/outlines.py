"""A file's outline, from `ast`. It spares most files libcst, which is slow to load and to run."""

import ast
from collections.abc import Iterator

from flake8_agentcap.frontend import Outline
from flake8_agentcap.python.imports import within_package
from flake8_agentcap.python.limits import MAX_CHARACTERS
from flake8_agentcap.python.syntax_check import python_tree

_LOADERS = ("import_module", "__import__")


def outline(code: str) -> Outline | None:
    """None also for syntax that is newer than this interpreter."""
    if len(code) > MAX_CHARACTERS:
        return None
    try:
        pending: list[object] = [python_tree(code)]
    except (SyntaxError, RecursionError, MemoryError, ValueError):
        return None
    names: set[str] = set()
    modules: list[str] = []
    stars: list[str] = []
    for node in pending:
        if type(node) is ast.Name:
            names.add(node.id)
        elif type(node) is ast.Attribute:
            names.add(node.attr)
            pending.append(node.value)
        elif type(node) is ast.Constant:
            if type(node.value) is str and node.value.isidentifier():  # as in `getattr(agent, "run")`
                names.add(node.value)
        elif type(node) is list:
            pending += node
        elif isinstance(node, ast.AST):
            pending += vars(node).values()
            if type(node) is ast.Call:
                modules += _loaded_by(node)
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                names.add(node.name)
            elif isinstance(node, ast.Import | ast.ImportFrom):
                modules += _imported_by(node)
                names.update(name for alias in node.names for name in (*alias.name.split("."), alias.asname or ""))
                stars += [_package(node)] if isinstance(node, ast.ImportFrom) and node.names[0].name == "*" else []
    return Outline(tuple(dict.fromkeys(modules)), tuple(stars), frozenset(names))


def _package(node: ast.ImportFrom) -> str:
    return "." * node.level + (node.module or "")


def _imported_by(node: ast.Import | ast.ImportFrom) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (module for alias in node.names for module in _with_packages(alias.name))
    else:
        yield (package := _package(node))
        prefix = package if package.endswith(".") else f"{package}."
        yield from (prefix + alias.name for alias in node.names if alias.name != "*")


def _loaded_by(call: ast.Call) -> list[str]:
    if (getattr(call.func, "attr", None) or getattr(call.func, "id", None)) not in _LOADERS:
        return []
    given = (*call.args, *(keyword.value for keyword in call.keywords))
    texts = [part.value for part in given if isinstance(part, ast.Constant) and isinstance(part.value, str)]
    return _with_packages(within_package(texts[0], "".join(texts[1:2]))) if texts else []


def _with_packages(module: str) -> list[str]:
    if module.startswith("."):
        return [module]
    parts = module.split(".")
    return [".".join(parts[:count]) for count in range(1, len(parts) + 1)]
