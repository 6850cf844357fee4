"""Which of a file's calls are worth resolving. Most functions are then never lowered, and most imports never parsed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache

from flake8_agentcap import ir
from flake8_agentcap.analysis import syntax
from flake8_agentcap.analysis.scopes import Scope
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.catalog import Catalog
from flake8_agentcap.catalog.model import Described, Entry, Framework
from flake8_agentcap.project.project import Project

_WORD = re.compile(r"[A-Za-z_$][\w$]*")
_MAX_LINE = 400
# The name that a line binds, or that stands for what it imports.
_BINDS = re.compile(r"(?:\bas|\bclass|\bdef|\bfunction)\s+([\w$]+)|([\w$]+)\s*(?::[^=\n]*)?=(?![=>])")
_DEFINES = re.compile(r"(?:\bdef|\bfunction)\s+([\w$]+)|([\w$]+)\s*=\s*(?:async\s*)?\(|^\s*(?:\w+ )*([\w$]+)\(.*\{$", re.M)


def calls_named(top: Scope, names: Iterable[str] | None) -> Iterator[tuple[ir.Call, Scope]]:
    """The calls whose callee ends in one of the names or in no name; with None, every call."""
    wanted = None if names is None else frozenset(names)
    if wanted is not None and not wanted:
        return
    for scope in top.within(None if wanted is None else syntax.word_pattern(*wanted)):
        for call in scope.index.calls:
            if wanted is None or (name := syntax.last_name(call.callee)) in wanted or not name:
                yield call, scope


class Candidates:
    """The names that, in one file, may stand for something in the catalog."""

    def __init__(self, project: Project, catalog: Catalog, path: str) -> None:
        self._text = project.text(path)
        reached = [(other, project.imports(other).frameworks) for other in project.reached(path)]
        self.frameworks = frozenset(name for _, named in reached for name in named)
        self.names: set[str] = set()
        self.calls_objects = False  # an agent may be run by calling it, under any name
        for other, named in reached:
            text = project.text(other) if named else ""
            for framework in (item for item in catalog.frameworks if item.name in named):
                for made, methods in _vocabulary(framework):
                    if made in text:
                        self.names.update(_with_aliases(made, text), methods)
                        self.calls_objects |= "__call__" in methods
        if self.names:
            makers = {name for name in self.names - catalog.run_methods if name in self._text}
            self.names.update(alias for name in makers for alias in _with_aliases(name, self._text))
            self.names &= set(_WORD.findall(self._text))

    @property
    def is_empty(self) -> bool:
        return False

    def may_matter(self, line: str) -> bool:
        return any(word in self.names for word in re.findall(r"([\w$]+)\s*[(<]", line))

    @property
    def wanted(self) -> set[str] | None:
        return None if self.calls_objects else self.names


@cache
def _vocabulary(framework: Framework) -> list[tuple[str, tuple[str, ...]]]:
    """Each name that makes something, with the methods that then matter."""
    described: list[Described] = [*framework.entry, *framework.tool, *framework.unsafe]
    found = []
    for spec in described:
        methods = spec.runs if isinstance(spec, Entry) else ()
        for form in (form for pattern in spec.calls for form in patterns.expanded(pattern)):
            last = patterns.last_name(form)
            owner = patterns.last_name(form.rpartition(".")[0])
            # A method is called in files that never name its class, so the class's name stands for both.
            found.append((owner, (last, *methods)) if owner[:1].isupper() else ("", (last,)) if "(" in form or "..." in form else (last, methods))
        if isinstance(spec, Entry) and spec.recognised_by is not None:
            found += [(patterns.last_name(name), methods) for name in spec.recognised_by.holds]
        if isinstance(spec, Entry) and spec.is_graph:
            found.append(("Compiled", methods))
    return found


def _with_aliases(name: str, text: str) -> set[str]:
    """The name, and whatever is bound where it is mentioned without being called."""
    found = {name} if name else set()
    for mention in _bare(name).finditer(text) if name else ():
        start = max(text.rfind("\n", 0, mention.start()) + 1, mention.start() - _MAX_LINE)
        line = text[start : mention.end() + _MAX_LINE].partition("\n")[0]
        found.update(word for pair in _BINDS.findall(line) for word in pair if word)
        before, after = line[: mention.start() - start], line[mention.end() - start :]
        found.update(re.findall(r"^\s*:\s*([\w$]+)", after), re.findall(r"([\w$]+)\s*:\s*(?:[\w$]+\.)*$", before))
        if before.lstrip().startswith("return") or before.rstrip().endswith("(") or not before.strip():
            found.update(_through_definition(text, start))
    return found


def _through_definition(text: str, position: int) -> Iterator[str]:
    """For a name that is returned or stands on a line of its own: what the lines just above bind."""
    above = text[max(0, position - 4 * _MAX_LINE) : position]
    yield from (word for pair in _BINDS.findall(above)[-2:] for word in pair if word)
    for name in (word for names in _DEFINES.findall(above)[-1:] for word in names if word):
        yield name
        yield from re.findall(rf"([\w$]+)\s*=\s*(?:await\s+)?(?:[\w$]+\.)*{re.escape(name)}\(", text)


@cache
def _bare(name: str) -> re.Pattern[str]:
    return re.compile(rf"{re.escape(name)}(?![\w$(])(?<![\w$]{re.escape(name)})")
