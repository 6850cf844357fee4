"""One project in one language: its sources and modules, and who imports whom."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from flake8_agentcap.frontend import FrontEnd, Resolver, Unreadable
from flake8_agentcap.project import files
from flake8_agentcap.project.tree import Tree
from flake8_agentcap.project.words import mentions

if TYPE_CHECKING:
    from flake8_agentcap.catalog.triggers import Triggers
    from flake8_agentcap.ir import Module, Source
    from flake8_agentcap.project.versions import Versions

MAX_IMPORT_HOPS = 4
_MAX_KEPT_MODULES = 150
_TEST_PATH = re.compile(
    r"(?:^|[/\\])(?:tests?|__tests__|__mocks__|e2e)[/\\]|[/\\](?:test_[^/\\]*|conftest\.py)$|[._](?:test|spec)\.\w+$"
)
_PACKAGE_NAME = re.compile(r"""^\s*"?name"?\s*[=:]\s*["']([^"']+)""", re.MULTILINE)


def module_word(path: str) -> str:
    """The last name in an import of the file."""
    folder, name = os.path.split(path)
    return os.path.basename(folder) if name.startswith(("index.", "__init__.")) else name.partition(".")[0]


class Imports(NamedTuple):
    frameworks: frozenset[str]
    modules: tuple[str, ...]


class _Holders(NamedTuple):
    """The files that hold a word."""

    reached: frozenset[str]  # by any of them
    reaching: dict[str, list[list[str]]]  # for each of those files, the holders that reach it


class Project:
    def __init__(self, root: str, front_end: FrontEnd, triggers: Triggers, walker: files.Walker) -> None:
        self.front_end, self.triggers = front_end, triggers
        self.tree = Tree(root, front_end.suffixes, walker)
        self.searches: set[str] = set()
        self._read: set[str] = set()
        self._read_groups: set[frozenset[str]] = set()
        self._groups: dict[frozenset[str], frozenset[str]] = {}  # each once, as many files reach the same
        self._sources: dict[str, Source | Unreadable] = {}
        self._modules: dict[str, Module | Unreadable] = {}
        self._imports: dict[str, Imports] = {}
        self._imported: dict[str, list[str]] = {}
        self._reached: dict[str, frozenset[str]] = {}
        self._holders: dict[str, _Holders] = {}  # by word
        self._filter_words: dict[str, set[str]] = {}  # what it searched for, by the file that it judged

    def start_check(self) -> None:
        self.searches, self._read, self._read_groups = set(), set(), set()
        if len(self._modules) > _MAX_KEPT_MODULES:
            self._modules.clear()

    def reads(self) -> frozenset[frozenset[str]]:
        """The files on which this check has depended so far."""
        return frozenset({frozenset(self._read), *self._read_groups})

    @cached_property
    def versions(self) -> Versions:
        from flake8_agentcap.project.versions import Versions

        return Versions(self.tree)

    @cached_property
    def _resolver(self) -> Resolver:
        return self.front_end.resolver(self.tree)

    def replace(self, path: str, text: str) -> bool:
        """Use an editor's buffer instead of the file. False if they are the same."""
        source = self.front_end.source(path, text)
        if source == self._loaded(path):
            return False
        for known in (self._modules, self._imports, self._imported):
            known.pop(path, None)
        self._holders.clear()
        self._reached.clear()
        self._groups.clear()
        vars(self).pop("_all_sources", None)
        self._sources[path] = source
        return True

    def note_what_the_filter_read(self, path: str) -> None:
        """Its answers are remembered from file to file, so its reads would otherwise go unrecorded."""
        self.reached(path)
        self.importers(path, self._filter_words.get(path, ()))

    def importers_for_the_filter(self, path: str, words: Sequence[str]) -> list[str]:
        self._filter_words.setdefault(path, set()).update(words)
        return self.importers(path, words)

    def source(self, path: str) -> Source:
        self._read.add(path)
        if isinstance(found := self._loaded(path), Unreadable):
            raise found
        return found

    def text(self, path: str) -> str:
        """Empty for a file that cannot be read."""
        self._read.add(path)
        return "" if isinstance(found := self._loaded(path), Unreadable) else found.text

    def _loaded(self, path: str) -> Source | Unreadable:
        if path not in self._sources:
            try:
                data = files.read_bytes(path)
                self._sources[path] = self.front_end.source(path, self.front_end.decode(data)[0])
            except OSError as error:
                self._sources[path] = Unreadable(error.strerror or str(error))
            except Unreadable as error:
                self._sources[path] = error
        return self._sources[path]

    def module(self, path: str) -> Module:
        source = self.source(path)
        if path not in self._modules:
            try:
                self._modules[path] = self.front_end.parse(source)
            except Unreadable as error:
                self._modules[path] = error
        if isinstance(found := self._modules[path], Unreadable):
            raise found
        return found

    def resolve(self, module: str, importer: str) -> str | None:
        path = self._resolver.resolve(module, importer)
        return None if path and self.triggers.owners(module) and self._is_a_framework_itself(path) else path

    def resolve_data(self, module: str, importer: str) -> str | None:
        return self._resolver.resolve_data(module, importer)

    def unaliased(self, module: str, importer: str) -> str:
        """The published name of an outside module. A fork that takes a framework's name counts as that framework."""
        published = self._resolver.unaliased(module, importer)
        return published if self.triggers.owners(published) or not self.triggers.owners(module) else module

    def _is_a_framework_itself(self, path: str) -> bool:
        """In a framework's own repository, its examples import it from the tree."""
        for folder in self.versions.upwards(os.path.dirname(path)):
            for name in ("pyproject.toml", "package.json"):
                if found := _PACKAGE_NAME.search(self.tree.manifest(os.path.join(folder, name)) or ""):
                    return found[1] in self.triggers.packages
        return False

    def imports(self, path: str) -> Imports:
        """The frameworks that the file names, and every module that it may import."""
        self._read.add(path)
        return self._imports_of(path)

    def _imports_of(self, path: str) -> Imports:
        if path not in self._imports:
            source = self._loaded(path)
            if isinstance(source, Unreadable):
                return Imports(frozenset(), ())
            modules = tuple(self.front_end.imported_modules(source))
            named = {owner for module in modules for owner in self.triggers.owners(self.unaliased(module, path))}
            named.update(owner for word, owner in self.triggers.words.items() if word in source.text)
            self._imports[path] = Imports(frozenset(named), modules)
        return self._imports[path]

    def imported_files(self, path: str) -> list[str]:
        self._read.add(path)
        return self._imported_by(path)

    def _imported_by(self, path: str) -> list[str]:
        if path not in self._imported:
            found = dict.fromkeys(self.resolve(module, path) for module in self._imports_of(path).modules)
            self._imported[path] = [other for other in found if other and self.tree.is_file(other)]
        return self._imported[path]

    def reached(self, path: str) -> frozenset[str]:
        """The file and those that its imports lead to."""
        self._read_groups.add(found := self._reach_of(path))
        return found

    def _reach_of(self, path: str) -> frozenset[str]:
        if path not in self._reached:
            found, frontier = {path}, {path}
            for _ in range(MAX_IMPORT_HOPS):
                frontier = set().union(*map(self._imported_by, frontier)) - found
                found |= frontier
            self._reached[path] = self._groups.setdefault(group := frozenset(found), group)
        return self._reached[path]

    def importers(self, path: str, words: Iterable[str]) -> list[str]:
        """The files that hold one of the words and can reach the path. Tests are not a program's callers."""
        found: set[str] = set()
        for word in words:
            self.searches.add(word)
            if word not in self._holders:
                self._holders[word] = self._find_holders(word)
            # A change to any of those files could make a holder reach the path.
            self._read_groups.add(self._holders[word].reached)
            found.update(*self._holders[word].reaching.get(path, ()))
        return sorted(found - {path})

    def _find_holders(self, word: str) -> _Holders:
        by_reach: dict[frozenset[str], list[str]] = {}
        for source in [source for source in self._all_sources if word in source.text]:
            if not self.is_test(source.path) and any(True for _ in mentions(word, source.text)):
                by_reach.setdefault(self._reach_of(source.path), []).append(source.path)
        reaching: dict[str, list[list[str]]] = {}
        for reach, holders in by_reach.items():
            for path in reach:
                reaching.setdefault(path, []).append(holders)
        return _Holders(frozenset(reaching), reaching)

    def is_test(self, path: str) -> bool:
        return _TEST_PATH.search(path.removeprefix(self.tree.root)) is not None

    @cached_property
    def _all_sources(self) -> list[Source]:
        return [found for found in map(self._loaded, self.tree.sources) if not isinstance(found, Unreadable)]
