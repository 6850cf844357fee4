"""The names whose call may reach a model, judged from text, and the loops and recursions around such calls."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from flake8_agentcap.catalog import patterns
from flake8_agentcap.project import aliases
from flake8_agentcap.project.carriers import Carriers
from flake8_agentcap.project.outline import Outline
from flake8_agentcap.project.project import MAX_IMPORT_HOPS, Project
from flake8_agentcap.project.signs import OWN_RECEIVER
from flake8_agentcap.project.tracer import MODEL
from flake8_agentcap.project.words import WORD

if TYPE_CHECKING:
    from flake8_agentcap.catalog.catalog import Catalog

_HOLDERS = ("llm", "client", "agent", "chain", "graph", "model")
_HELD = re.compile(rf"(?i)(?:{'|'.join(_HOLDERS)}|completions|messages|responses)\w*+\)?\??\.$")
_OWN = re.compile(rf"(?<![\w$.]){OWN_RECEIVER}$")
_BUILT = re.compile(r"=(?<![=!<>]=)\s*+(?:await\s++|new\s++)?([\w$.]++)(?:\(|\s*+\|)")
_HANDED_ON = re.compile(r"[ \t]*+(?:[,;)}\]\n\[]|\.(?:bind|get|call|apply)\(|as\b)")
_WRAPPED = re.compile(
    r"(?:export\s++)?(?:(?:const|let|var)\s++|(?:self|this)\.)?([\w$]++)\s*+(?::[^=]*+)?=\s*+[\w$.]++[(<]"
)
_MAX_HELPERS = 6  # between a call and the model; the analysis follows fewer
_MAX_RING = 3

Depths = Mapping[str, int]  # how many helpers lie between a call of each name and the model


class Asking(NamedTuple):
    names: Depths
    spans: frozenset[tuple[int, int]] = frozenset()  # of the outermost functions or statements that hold such a call
    recurses: bool = False


_NOTHING = Asking({})


class Askers:
    def __init__(self, project: Project, carriers: Carriers, catalog: Callable[[], Catalog]) -> None:
        self._project, self._carriers, self._catalog = project, carriers, catalog
        self._found: dict[tuple[str, int], Asking] = {}
        self._traced: dict[tuple[str, frozenset[tuple[str, int]]], Asking] = {}
        self._direct = cache(self._direct_names)
        self._in_helpers = cache(self._helpers_of)

    def of(self, path: str, hops: int = MAX_IMPORT_HOPS) -> Asking:
        if (path, hops) not in self._found:
            self._found[path, hops] = self._find(path, hops)
        return self._found[path, hops]

    def _find(self, path: str, hops: int) -> Asking:
        project, carried = self._project, self._carriers.of(path, hops)
        if not carried.model_statements and not any(MODEL in tags for tags in carried.exported.values()):
            return _NOTHING
        depths = {name: 0 for framework in project.imports(path).frameworks for name in self._direct(framework)}
        others = project.imported_files(path) if hops else []
        for other in others:
            _merge(depths, self.of(other, hops - 1).names)
        if not carried.model_statements:
            return Asking(depths)
        direct = frozenset(name for name, depth in depths.items() if not depth)
        for other in (other for other in others if self.of(other, hops - 1) is _NOTHING):
            _merge(depths, self._in_helpers(other, direct))
        outline = self._carriers.outline(path)
        _merge(depths, {name: 1 for name in carried.aliases if MODEL in carried.names[name]})
        if "default" in depths:
            _merge(depths, {name: 1 for name in carried.names if name in _default_imports(outline.text)})
        if "__call__" in depths or "def __call__" in outline.text:
            _merge(depths, dict.fromkeys([*_HOLDERS, *_built_from(outline, carried.names)], 0))
        if outline.is_shapeless:
            _merge(depths, dict.fromkeys(outline.names(0), 1))
            return Asking(depths, recurses=True)
        key = (path, frozenset((name, depths[name]) for name in self._carriers.words(path).among(depths)))
        if key not in self._traced:
            self._traced[key] = _Search(outline, dict(sorted(key[1], key=_nearest))).run()
        own = self._traced[key]
        _merge(depths, own.names)
        return own._replace(names=depths)

    def _helpers_of(self, path: str, direct: frozenset[str]) -> Depths:
        """In a file that knows of no framework: the functions that ask what they are handed."""
        text = self._project.text(path)
        if not (called := sorted(name for name in direct if f".{name}(" in text)):
            return {}
        return _Search(self._carriers.outline(path), dict.fromkeys(called, 0), needs_holder=True).run().names

    def _direct_names(self, framework: str) -> set[str]:
        catalog = self._catalog()
        asking = [word for word in catalog.words_of(framework) if word.asks_model]
        models = [model for found in catalog.frameworks if found.name == framework for model in found.model]
        forms = (
            form for model in models for name in (*model.calls, *model.endings) for form in patterns.expanded(name)
        )
        return {*map(patterns.last_name, forms), *(name for word in asking for name in word.methods or [word.name])}


def _nearest(pair: tuple[str, int]) -> tuple[int, str]:
    return pair[1], pair[0]


def _merge(depths: dict[str, int], more: Depths) -> None:
    for name, depth in more.items():
        if depth < depths.get(name, _MAX_HELPERS + 1):
            depths[name] = depth


def _default_imports(text: str) -> list[str]:
    return re.findall(r"(?:import|default as|const|let|var)\s++([\w$]++)(?=\s*+(?:from\b|[,}]|=\s*+require))", text)


def _built_from(outline: Outline, tagged: Iterable[str]) -> list[str]:
    """The variables that may hold an object that is itself called."""
    names = set(tagged)
    built = (found for found in _BUILT.finditer(outline.text) if not names.isdisjoint(WORD.findall(found[1])))
    return [alias.name for found in built for alias in aliases.receivers(outline, found.start(1))]


class _Search:
    """Goes from each mention of an asking name to the functions around it, which then ask too."""

    def __init__(self, outline: Outline, depths: dict[str, int], *, needs_holder: bool = False) -> None:
        self._outline, self._depths, self._needs_holder = outline, depths, needs_holder
        self._pending = deque(depths)
        self._own: set[str] = set()
        self._functions: dict[int, str] = {}  # by where the line starts; "" for other lines
        self._callers: dict[str, set[str]] = {}
        self._outermost: set[int] = set()

    def run(self) -> Asking:
        outline = self._outline
        while self._pending:
            name = self._pending.popleft()
            for at in outline.places(name):
                if outline.is_import(outline.statement_at(at)):
                    self._add(aliases.renamed(outline.text, at + len(name)), self._depths[name] or 1)
                else:
                    self._visit(name, at)
        return Asking(self._depths, frozenset(map(outline.block_at, self._outermost)), self._has_ring())

    def _add(self, name: str, depth: int) -> None:
        if name and (name not in self._depths or name not in self._own):
            self._depths[name] = min(depth, self._depths.get(name, depth))
            self._own.add(name)
            self._pending.append(name)

    def _visit(self, name: str, at: int) -> None:
        outline, depth = self._outline, self._depths[name]
        before, end = outline.before(at), at + len(name)
        is_member = before.endswith(".")
        is_own = not is_member or _OWN.search(before) is not None
        if aliases.is_of_the_library(before) or before.lstrip().startswith(("#", "//")):
            return
        if self._needs_holder and name not in self._own and not _HELD.search(before):
            return
        if is_call := bool(aliases.CALL.match(outline.text, end)):
            if not is_member and self._is_a_header(name, at, before):
                return
        elif _HANDED_ON.match(outline.text, end) and self._stands_for_a_function(name, before):
            for alias in aliases.of(outline, name, at):
                if alias.name != name:
                    self._add(alias.name, depth + 1)
        else:
            return
        is_in_callback, outermost = False, outline.statement_at(at)
        for start in outline.lines_around(at):
            if start not in self._functions:
                self._functions[start] = outline.function_at(start)
            line = outline.line(start)
            is_in_callback = is_in_callback or "=>" in line or "lambda" in line or "function" in line
            # `ask = wrap("name", (text) => ...)` gives a function too.
            wrapped = _WRAPPED.match(line) if is_in_callback else None
            if function := self._functions[start] or (wrapped[1] if wrapped else ""):
                self._add(function, depth + 1)
                self._callers.setdefault(name, set()).update([function] if is_own and is_call else ())
                outermost = start
        self._outermost.add(outermost)

    def _stands_for_a_function(self, name: str, before: str) -> bool:
        """Where it is not called, a plain word such as `stream` is far more often a variable."""
        if not self._depths[name]:
            return _HELD.search(before) is not None
        return name in self._own or not (name.isalpha() and name.islower()) or self._is_imported(name)

    def _is_imported(self, name: str) -> bool:
        outline = self._outline
        return outline.is_import(outline.statement_at(outline.places(name)[0]))

    def _is_a_header(self, name: str, at: int, before: str) -> bool:
        return "=" not in before and self._outline.function_at(at - len(before.lstrip())) == name

    def _has_ring(self) -> bool:
        for name, callers in self._callers.items():
            for _ in range(_MAX_RING):
                if name in callers:
                    return True
                callers = {other for caller in callers for other in self._callers.get(caller, ())}
        return False
