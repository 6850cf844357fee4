"""Spreads tags through one file: from a name to the top-level statements that mention it, and on to what those bind.

A name's tags say what to look for where it is mentioned: `MAKES`, `GIVES`, `MODEL`, or the names of methods.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Mapping

from flake8_agentcap.project import aliases
from flake8_agentcap.project.aliases import Alias
from flake8_agentcap.project.outline import Outline
from flake8_agentcap.project.words import WORD

MAKES = "<calling it makes or runs something in the catalog>"
GIVES = "<calling it gives what MAKES>"
MODEL = "<it may call a model>"

Tags = frozenset[str]
Tagged = Mapping[str, Tags]
NO_TAGS: Tags = frozenset()

_ONLY_MODEL = frozenset({MODEL})
_OF_THE_NAME = frozenset({MAKES, GIVES})  # these pass to an alias, but not to every statement that mentions the name
_METHOD = re.compile(r"\.([\w$]++)(\(?)")
_KEYWORDS = frozenset({"from", "import", "as", "export", "type", "default"})
_IS_DATA = re.compile(r"(?:Message|Param|Error|Exception|Block|Part|Chunk|Result|Template|Parser|Document|Usage)s?$")


class Tracer:
    def __init__(self, outline: Outline, run_methods: Container[str]) -> None:
        self._outline, self._text, self._run_methods = outline, outline.text, run_methods
        self.names: dict[str, Tags] = {}
        self.bound: set[str] = set()  # at the top level
        self.renamed_imports: set[str] = set()
        self.calls: set[str] = set()
        self.aliases: set[str] = set()
        self._statements: dict[int, Tags] = {}
        self._pending: dict[str, None] = {}

    def model_statements(self) -> frozenset[int]:
        return frozenset(statement for statement, tags in self._statements.items() if MODEL in tags)

    def tag(self, name: str, tags: Tags) -> None:
        known = self.names.get(name, NO_TAGS)
        if name and not tags <= known:
            self.names[name] = known | tags
            self._pending[name] = None

    def tag_member(self, name: str, tags: Tags) -> None:
        """For a name that the file can reach only through its module."""
        self._follow(name, tags, [at for at in self._outline.places(name) if self._text[at - 1] == "."])

    def mark_model(self, mark: str, source: str) -> None:
        """The statements that hold the mark may call a model; where one is an import, so may what it binds."""
        outline, at = self._outline, source.find(mark)
        while at >= 0:
            statement = outline.statement_at(at)
            end = outline.end_of(statement)
            if outline.is_import(statement):
                words = WORD.findall(self._text[statement:end].partition("#")[0])
                for word in (word for word in words if word not in _KEYWORDS and not _IS_DATA.search(word)):
                    self.bound.add(word)
                    self.renamed_imports.add(word)
                    self.tag(word, _ONLY_MODEL)
            else:
                self._mark(statement, _ONLY_MODEL)
            at = source.find(mark, max(end, at + 1))

    def settle(self) -> None:
        while self._pending:
            name, _ = self._pending.popitem()
            self._follow(name, self.names[name], self._outline.places(name) if name != "default" else ())

    def _follow(self, name: str, tags: Tags, places: Iterable[int]) -> None:
        outline, text = self._outline, self._text
        held = tags - _OF_THE_NAME
        for at in places:
            end, statement = at + len(name), outline.statement_at(at)
            self.calls |= held - _ONLY_MODEL
            if MAKES in tags:
                self.calls.add(name)
            if outline.is_import(statement):
                if new_name := aliases.renamed(text, end):
                    self.bound.add(new_name)
                    self.renamed_imports.add(new_name)
                    self.aliases.update([new_name] if MAKES in tags else ())
                    self.tag(new_name, tags)
                continue
            method = _METHOD.match(text, end)
            is_run = method is not None and bool(method[2]) and method[1] in self._run_methods
            self._mark(statement, held & _ONLY_MODEL if is_run else held)
            if method is not None and not method[2] and method[1] in held:
                self._add(aliases.of(outline, method[1], method.start(1)), statement, held & _ONLY_MODEL)
            elif tags & _OF_THE_NAME and not aliases.CALL.match(text, end):
                self._add(aliases.of(outline, name, at), statement, tags)
            elif GIVES in tags:
                self._add(aliases.receivers(outline, at), statement, held)

    def _add(self, found: Iterable[Alias], statement: int, tags: Tags) -> None:
        for alias in (alias for alias in found if alias.name):
            if alias.name in self._outline.names(statement):
                self.bound.add(alias.name)
            elif alias.is_member:
                self._mark(statement, frozenset({alias.name}))
            self.aliases.add(alias.name)
            self.tag(alias.name, tags | (_OF_THE_NAME if alias.is_giver else {MAKES}))

    def _mark(self, statement: int, tags: Tags) -> None:
        known = self._statements.get(statement, NO_TAGS)
        if not tags <= known:
            self._statements[statement] = known | tags
            given = tags if self._outline.gives_value(statement) else tags & _ONLY_MODEL
            for name in self._outline.names(statement):
                self.bound.add(name)
                self.tag(name, given)
            for name in self._outline.changed_by(statement):
                self.bound.add(name)
                self.tag(name, tags)
