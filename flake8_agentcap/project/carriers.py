"""Which names of a file may stand for something of a framework's, judged from its text and that of its imports.

A name's tags say what to look for where it is mentioned: `MAKES`, `MODEL`, or the methods that run it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from flake8_agentcap.project.outline import Outline, mentions
from flake8_agentcap.project.project import MAX_IMPORT_HOPS, Project

if TYPE_CHECKING:
    from flake8_agentcap.catalog.catalog import Catalog

MAKES = "<calling it makes or runs something in the catalog>"
MODEL = "<it may call a model>"

Tags = frozenset[str]
Tagged = Mapping[str, Tags]
NO_TAGS: Tags = frozenset()

_ALIAS = re.compile(r"\s+as\s+([\w$]+)")
_WHOLE_MODULE = re.compile(
    r"import\s+(?:\*\s+as\s+)?([\w$]+)|\b([\w$]+)\s*=\s*(?:require|await import)\(|default as ([\w$]+)"
)
_HANDED_ON = re.compile(r"\s*(?:[,;)}\n{]|\Z|as\b|\.bind\b|\[\w)")
_MAX_NAMES = 2_000


class Carried(NamedTuple):
    names: Tagged
    exported: Tagged
    model_spans: list[tuple[int, int]]  # the statements that may call a model


_NOTHING = Carried({}, {}, [])


class Carriers:
    def __init__(self, project: Project, catalog: Callable[[], Catalog]) -> None:
        self._project, self._catalog = project, catalog
        self._found: dict[tuple[str, int], Carried] = {}
        self._traced: dict[tuple[str, frozenset[tuple[str, Tags]]], Carried] = {}

    def of(self, path: str, hops: int = MAX_IMPORT_HOPS) -> Carried:
        if (found := self._found.get((path, hops))) is None:
            found = self._found[path, hops] = self._find(path, hops)
        return found

    def _find(self, path: str, hops: int) -> Carried:
        project = self._project
        offered = (
            [tagged for other in project.imported_files(path) if (tagged := self.of(other, hops - 1).exported)]
            if hops
            else []
        )
        frameworks = project.imports(path).frameworks
        if not offered and not frameworks:
            return _NOTHING
        text = project.text(path)
        incoming: dict[str, Tags] = {}
        for name, tags in (pair for tagged in offered for pair in tagged.items()):
            for word in _whole_module_names(text) if name == "default" else [name] if name in text else ():
                incoming[word] = incoming.get(word, NO_TAGS) | tags
        key = (path, frozenset(incoming.items()))
        if key not in self._traced:
            self._traced[key] = self._trace(text, frameworks, incoming)
        found = self._traced[key]
        if "import *" in text or "export *" in text or "...require(" in text or "exports = require(" in text:
            passed = {name: tags for tagged in (*offered, self._makers(frameworks)) for name, tags in tagged.items()}
            return found._replace(exported={**passed, **found.exported})
        return found

    def _makers(self, frameworks: frozenset[str]) -> Tagged:
        found: dict[str, Tags] = {}
        for name, methods, makes, asks in (row for name in frameworks for row in self._catalog().words_of(name)):
            tags = frozenset([*methods, *([MAKES] if makes else []), *([MODEL] if asks else [])])
            found[name] = found.get(name, NO_TAGS) | tags
        return found

    def _trace(self, text: str, frameworks: frozenset[str], incoming: Tagged) -> Carried:
        tracer = _Tracer(text)
        for name, tags in (*incoming.items(), *self._makers(frameworks).items()):
            tracer.tag(name, tags)
        for mark in (mark for name in frameworks for mark in self._catalog().model_marks_of(name)):
            for found in re.finditer(re.escape(mark), text):
                tracer.mark(tracer.outline.statement_at(found.start()), frozenset({MODEL}), is_named_module=True)
        tracer.settle()
        return Carried(
            tracer.names,
            tracer.names,
            [tracer.outline.span(s) for s, tags in tracer.statements.items() if MODEL in tags],
        )


def _whole_module_names(text: str) -> Iterator[str]:
    yield "default"
    yield from (name for names in _WHOLE_MODULE.findall(text) for name in names if name and name != "type")


class _Tracer:
    """Spreads tags from each name to the top-level statements that mention it, and on to the names that those bind."""

    def __init__(self, text: str) -> None:
        self.text, self.outline = text, Outline(text)
        self.names: dict[str, Tags] = {}
        self.statements: dict[int, Tags] = {}
        self._places: dict[str, list[int]] = {}
        self._pending: dict[str, None] = {}

    def tag(self, name: str, tags: Tags) -> None:
        if name not in self._places:
            self._places[name] = list(mentions(name, self.text)) if len(self._places) < _MAX_NAMES else []
        is_present = self._places[name] or name == "default"
        if is_present and not tags <= self.names.get(name, NO_TAGS):
            self.names[name] = self.names.get(name, NO_TAGS) | tags
            self._pending[name] = None

    def mark(self, statement: int, tags: Tags, *, is_named_module: bool = False) -> None:
        if self.outline.is_import(statement):
            start, end = self.outline.span(statement)
            words = re.findall(r"[\w$]+", self.text[start:end].split("#")[0]) if is_named_module else []
            for word in (word for word in words if word not in _KEYWORDS and not _IS_DATA.search(word)):
                self.tag(word, tags)
        elif not tags <= self.statements.get(statement, NO_TAGS):
            self.statements[statement] = self.statements.get(statement, NO_TAGS) | tags
            for name in self.outline.names(statement):
                self.tag(name, tags)

    def settle(self) -> None:
        while self._pending:
            name, _ = self._pending.popitem()
            tags = self.names[name]
            for at in self._places[name] if name != "default" else ():
                end = at + len(name)
                if alias := _ALIAS.match(self.text, end):
                    self.tag(alias[1], tags)
                is_handed_on = MAKES in tags and _HANDED_ON.match(self.text, end) and not self._is_a_type(name, at)
                self.mark(self.outline.statement_at(at), tags if is_handed_on else tags - {MAKES})

    def _is_a_type(self, name: str, at: int) -> bool:
        return name[0].isupper() and self.text[max(at - 4, 0) : at].rstrip().endswith((":", "->", "[", "|", "<", "`"))


_KEYWORDS = frozenset({"from", "import", "as", "export", "type", "default"})
_IS_DATA = re.compile(r"(?:Message|Param|Error|Exception|Block|Part|Chunk|Result|Template|Parser|Document|Usage)s?$")
