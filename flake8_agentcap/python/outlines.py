"""A file's outline, from `ast`. It spares most files libcst, which is slow to load and to run."""

import ast
import builtins
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from flake8_agentcap.frontend import COUNTERS, GROWS, HANDED_AT, PROGRESS_BARS, SHRINKS, Outline, Usage
from flake8_agentcap.python.imports import within_package
from flake8_agentcap.python.limits import MAX_CHARACTERS
from flake8_agentcap.python.syntax_check import python_tree

_LOADERS = ("import_module", "__import__")
_PLAIN_METHODS = frozenset(name for kind in (str, list, dict, set) for name in dir(kind))
_LEAVES = frozenset({int, str, bool, type(None), ast.Load, ast.Store})
_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_NOTED = frozenset(
    {ast.Assign, ast.AsyncFor, ast.For, ast.Import, ast.ImportFrom, ast.AnnAssign, ast.NamedExpr, ast.While}
    | {ast.Subscript, ast.Lambda, ast.MatchClass, ast.MatchMapping}
)
_RESIZES, _OPEN_SOURCES = GROWS | SHRINKS, COUNTERS | PROGRESS_BARS
_ENDLESS = COUNTERS - {"range"}


def outline(code: str) -> Outline | None:
    """None also for syntax that is newer than this interpreter."""
    if len(code) > MAX_CHARACTERS:
        return None
    try:
        return _Outliner().outline(python_tree(code))
    except (SyntaxError, RecursionError, MemoryError, ValueError):
        return None


class _Outliner:
    def __init__(self) -> None:
        self._read: set[str] = set()  # the names that are used otherwise than by a call
        self._bound: set[str] = set()  # by imports
        self._modules: list[str] = []
        self._stars: list[tuple[int, str]] = []  # with their lines
        self._calls: dict[str, set[str]] = {}  # the last names that each function or class calls
        self._functions: set[str] = set()
        self._callees: set[str] = set()  # their first names, but for the methods of texts and containers
        self._registries: set[str] = set()  # `agent`, for `@agent.tool`
        self._iterated: set[str] = set()
        self._grown: set[str] = set()
        self._usages: dict[Usage, set[str]] = {usage: set() for usage in Usage}
        self._has_loop = self._names_a_lambda = self._declares_fields = False

    def outline(self, tree: ast.Module) -> Outline:
        called = self._walk([tree.body])
        names = frozenset().union(called, self._read, self._bound, self._calls, *self._calls.values())
        declares_fields = self._declares_fields or "TypedDict" in called.union(*self._calls.values())
        modules = tuple(dict.fromkeys(self._modules))
        stars = tuple(module for _, module in sorted(self._stars))
        made = (node for node in tree.body if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call))
        own = (_last_name(node.targets[0]) for node in made)
        calls_unknown = bool(self._callees.difference(self._bound, self._calls, vars(builtins), own))
        self._usages[Usage.DEFINES] |= self._functions
        self._usages[Usage.CALLS] |= called.union(*self._calls.values()) - {""}
        self._usages[Usage.HOLDS].update(self._bound, [""] if stars or not names.isdisjoint(_LOADERS) else ())
        usages = "".join(usage.of(used) for usage, used in self._usages.items())
        counts = bool(self._iterated) and not _ENDLESS.isdisjoint(self._usages[Usage.CALLS]) and "itertools" in modules
        has_loop = self._has_loop or counts or bool((self._iterated & self._grown) - {""})
        flags = has_loop, self._may_recur(), calls_unknown, declares_fields
        return Outline(modules, stars, names, *flags, usages=usages)

    def _walk(self, pending: list[object]) -> set[str]:
        """Gives the last names that are called there, outside the definitions within."""
        called: set[str] = set()
        read, members, changed = self._read, self._usages[Usage.READS], self._usages[Usage.CHANGES]
        held = self._usages[Usage.HOLDS]
        for node in pending:
            if type(node) in _LEAVES:
                continue
            if type(node) is list:
                pending += node
            elif type(node) is ast.Name:
                read.add(node.id)
            elif type(node) is ast.Attribute:
                read.add(node.attr)
                held.add(node.attr)
                (members if type(node.ctx) is ast.Load else changed).add(node.attr)
                pending.append(node.value)
            elif type(node) is ast.Constant:
                if type(node.value) is str and node.value.isidentifier():  # as in `getattr(agent, "run")`
                    read.add(node.value)
                    members.add(node.value)
            elif type(node) is ast.Call:
                called.add(name := _last_name(node.func))
                if type(node.func) is ast.Attribute:
                    members.add(name)
                    if name in _RESIZES:
                        changed.add(_member_name(node.func.value))
                        self._grown.update([_last_name(node.func.value)] if name in GROWS else ())
                if type(node.func) is not ast.Attribute or name not in _PLAIN_METHODS:
                    self._callees.add(_first_name(node.func))
                pending += node.args
                pending += node.keywords
                pending.append(getattr(node.func, "value", None) if name else node.func)
                if name in _LOADERS:
                    self._modules += _loaded_by(node)
                elif name in HANDED_AT or not name:
                    self._usages[Usage.CALLS].update(_names_in(node.func, *node.args[:2]))
            elif isinstance(node, _Definition):
                self._define(node)
            elif isinstance(node, ast.AST):
                pending += vars(node).values()
                if type(node) in _NOTED:
                    self._note(node)
        return called

    def _define(self, node: _Definition) -> None:
        calls = self._calls.setdefault(node.name, set())
        calls |= self._walk([*vars(node).values()])
        if isinstance(node, ast.ClassDef):
            self._usages[Usage.EXTENDS].update([""] if node.bases else ())  # a base may have another name here
            self._declares_fields |= any(isinstance(member, ast.AnnAssign) for member in node.body)
            special = (getattr(member, "name", "") for member in node.body)
            calls.update(name for name in special if name.startswith("__") and name != "__init__")
            calls |= self._calls.pop("__init__", set())  # or each `super().__init__()` would seem to recur
            self._bound.add("__init__")
        else:
            self._functions.add(node.name)
            for mark in node.decorator_list:
                self._usages[Usage.COMPUTES].add(node.name)
                if isinstance(mark := getattr(mark, "func", mark), ast.Attribute):
                    self._registries.add(_first_name(mark))

    def _note(self, node: ast.AST) -> None:
        if isinstance(node, ast.While):
            self._has_loop = True
        elif isinstance(node, ast.For | ast.AsyncFor):
            self._has_loop |= isinstance(node.iter, ast.Call) and _last_name(node.iter.func) in _OPEN_SOURCES
            self._iterated.add(_last_name(node.iter))
        elif isinstance(node, ast.Import | ast.ImportFrom):
            self._modules += _imported_by(node)
            self._bound.update(name for alias in node.names for name in (*alias.name.split("."), alias.asname or ""))
            if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
                self._stars.append((node.lineno, _package(node)))
        elif isinstance(node, ast.Subscript):
            changed = [] if isinstance(node.ctx, ast.Load) else [_member_name(node), _member_name(node.value)]
            self._usages[Usage.CHANGES].update(changed)
            self._usages[Usage.HOLDS].add(_member_name(node))
        elif isinstance(node, ast.Lambda):
            self._usages[Usage.DEFINES].add("")  # it takes the name of its key
        elif isinstance(node, ast.MatchClass | ast.MatchMapping):
            self._usages[Usage.READS].update(getattr(node, "kwd_attrs", ()))
            self._usages[Usage.HOLDS].add("")
        elif isinstance(getattr(node, "value", None), ast.Lambda):
            self._names_a_lambda = True

    def _may_recur(self) -> bool:
        """A function that is handed on can be called back under any name."""
        if self._names_a_lambda or not self._functions.isdisjoint(self._read) or self._registries - {*self._modules}:
            return True
        if "__call__" in self._functions:
            return True
        try:
            TopologicalSorter({name: calls & self._calls.keys() for name, calls in self._calls.items()}).prepare()
        except CycleError:
            return True
        return False


def _last_name(node: ast.expr) -> str:
    return node.id if type(node) is ast.Name else node.attr if type(node) is ast.Attribute else ""


def _member_name(node: ast.expr) -> str:
    """`b` for `a.b` and `a["b"]`; else something that is no name."""
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
        return node.slice.value if isinstance(node.slice.value, str) and node.slice.value.isidentifier() else "-"
    return node.attr if isinstance(node, ast.Attribute) else "-"


def _names_in(*nodes: ast.expr) -> set[str]:
    parts = [part for node in nodes for part in ast.walk(node) if isinstance(part, ast.expr)]
    return {*map(_last_name, parts), *map(_member_name, parts)} - {""}


def _first_name(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Call):
        node = node.value if isinstance(node, ast.Attribute) else node.func
    return _last_name(node)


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
    given = (*call.args, *(keyword.value for keyword in call.keywords))
    texts = [part.value for part in given if isinstance(part, ast.Constant) and isinstance(part.value, str)]
    return _with_packages(within_package(texts[0], "".join(texts[1:2]))) if texts else []


def _with_packages(module: str) -> list[str]:
    if module.startswith("."):
        return [module]
    parts = module.split(".")
    return [".".join(parts[:count]) for count in range(1, len(parts) + 1)]
