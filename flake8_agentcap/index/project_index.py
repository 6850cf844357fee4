"""The words and outlines of one project's files. Each is worked out when it is first needed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from flake8_agentcap.frontend import Outline, Unreadable
from flake8_agentcap.index.words import words_in

if TYPE_CHECKING:
    from flake8_agentcap.project.project import Project


class ProjectIndex:
    """Tests are left out: they are no callers of a program, and define nothing that it runs."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.searches: set[str] = set()  # the words on whose holders some answer depends
        self.words = lru_cache(64)(self._words)
        self.outline = cache(self._outline)
        self.frameworks = cache(self._frameworks)
        self.imported_files = cache(self._imported_files)
        self._importers = cache(self._importers_among)

    def holders(self, *words: str) -> list[str]:
        """The files whose text holds all the words."""
        pieces = frozenset().union(*map(words_in, words))
        self.searches |= pieces
        if not pieces:
            return self.sources
        first, *others = sorted((self._holders.get(piece, []) for piece in pieces), key=len)
        shared = set(first).intersection(*others) if others else None
        return first if shared is None else [path for path in first if path in shared]

    def may_name(self, path: str, names: Iterable[str]) -> bool:
        """False where none of the names stands in the file's code."""
        words = self.words(path)
        held = [name for name in names if name in words or (not _is_one_word(name) and words_in(name) <= words)]
        in_code = self.names(path) if held else None
        return bool(held) and (in_code is None or not in_code.isdisjoint(held))

    def names(self, path: str) -> frozenset[str] | None:
        """The names in the file's code, where a quick parser can tell."""
        return self.outline(path).names if self.project.front_end.has_outlines else None

    @cached_property
    def project_frameworks(self) -> frozenset[str]:
        """Those that any file shows a sign of."""
        triggers = self.project.triggers
        self.searches |= triggers.words
        present = [*triggers.among(self._holders.keys()), *((name, [alias]) for name, alias in self.project.aliases)]
        return frozenset(
            name
            for name, words in present
            if any(name in self.frameworks(path) for path in sorted(self.holders(*words), key=len))
        )

    @cached_property
    def tests_name_a_framework(self) -> bool:
        return any(map(self.frameworks, filter(self.project.is_test, self.project.tree.sources)))

    def vocabulary(self, pattern: str) -> list[str]:
        """The words that hold the longest plain part of a name with wildcards."""
        part = max(pattern.split("*"), key=len)
        self.searches.add(f"{part}*")
        return [word for word in self._holders if part in word]

    def importers(self, path: str, word: str) -> list[str]:
        """The files that hold the word and import the file, directly or through others that pass the word on."""
        by_target, found = self._importers(word), [path]
        seen = {path}
        for target in found:
            new = [importer for importer in by_target.get(target, ()) if importer not in seen]
            seen.update(new)
            found += new
        return found[1:]

    def passed_on(self, path: str) -> list[str]:
        """The file, and those all of whose names it takes in."""
        found = [path]
        for current in found:
            starred = (self.project.resolve(module, current) for module in self.outline(current).stars)
            found += [other for other in dict.fromkeys(starred) if other and other not in found]
        return found

    def reached(self, path: str) -> Iterator[str]:
        """The file, and then those that its imports lead to."""
        found, seen = [path], {path}
        for current in found:
            yield current
            new = [other for other in self.imported_files(current) if other not in seen]
            seen.update(new)
            found += new

    @cached_property
    def sources(self) -> list[str]:
        return sorted(path for path in self.project.tree.sources if not self.project.is_test(path))

    @cached_property
    def _holders(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for path in self.sources:
            for word in self._words(path):
                found[word].append(path)
        return found

    def _words(self, path: str) -> frozenset[str]:
        return words_in(self.project.text(path))

    def _outline(self, path: str) -> Outline:
        project = self.project
        try:
            if (found := project.front_end.outline(project.source(path))) is None:
                from flake8_agentcap.index.outlines import outline_of

                found = outline_of(project.module(path))
        except Unreadable:
            return Outline(is_readable=False)
        return found

    def _frameworks(self, path: str) -> frozenset[str]:
        """Those that the file imports, or that its words point to."""
        triggers, words = self.project.triggers, self.words(path)
        marked = triggers.marked_by(words)
        possible = frozenset(name for name, _ in triggers.among(words))
        possible |= {name for name, alias in self.project.aliases if words_in(alias) <= words}
        if possible == marked or not (outline := self.outline(path)).is_readable:
            return possible
        return marked.union(*(triggers.owners(self.project.unaliased(module, path)) for module in outline.modules))

    def _imported_files(self, path: str) -> list[str]:
        project = self.project
        found = dict.fromkeys(project.resolve(module, path) for module in self.outline(path).modules)
        return [other for other in found if other and project.tree.is_file(other)]

    def _importers_among(self, word: str) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for holder in self.holders(word):
            for target in {passed for other in self.imported_files(holder) for passed in self.passed_on(other)}:
                found[target].append(holder)
        return found


def _is_one_word(name: str) -> bool:
    return name.isascii() and name.isidentifier()
