"""The words and outlines of one project's files. Each is worked out when it is first needed."""

from __future__ import annotations

import json
import os
from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from flake8_agentcap.frontend import Outline, Unreadable, Usage
from flake8_agentcap.project.dependencies import (
    ANY_FILE,
    Answers,
    Change,
    Staleness,
    question_of,
    search_for,
    words_holding,
)
from flake8_agentcap.words import words_in

if TYPE_CHECKING:
    from flake8_agentcap.index.store import IndexStore
    from flake8_agentcap.project.project import Project
    from flake8_agentcap.source import Source

_Answer = TypeVar("_Answer")
_FEW_STARS = 4  # Trying so few costs less than a search.


class _Starred(NamedTuple):
    """Where a file's `*` imports lead. Each of those is known by its position."""

    ways: dict[str, set[int]]  # to each file
    unsearched: list[str]  # the files that may have any name
    open: set[int]  # those that lead out of the project


class ProjectIndex:
    """Tests are left out: they are no callers of a program, and define nothing that it runs."""

    def __init__(self, project: Project, store: IndexStore, own_catalogs: Sequence[str] = ()) -> None:
        self.project, self._store = project, store
        self._title = json.dumps([project.front_end.language, os.path.join(project.tree.root, ""), *own_catalogs])
        self.answers: Answers = {}  # about the whole project, from this layer and those above it
        self._note = project.dependencies.note
        self._outlines: dict[str, Outline] = {}
        self._word_set = lru_cache(64)(lambda path: frozenset(self._words(path)))

    def replace(self, path: str, buffer: Source | None) -> None:
        """As `Project.replace`. Every answer that depended on the old text is dropped."""
        is_searched = "_holders" in vars(self) and path in self.searched
        before = self._word_set(path) if is_searched else frozenset()
        self.project.replace(path, buffer)
        self._outlines.pop(path, None)
        self._word_set.cache_clear()
        if buffer is None:
            self._store.rows.pop(path, None)
        after = self._word_set(path) if is_searched else frozenset()
        for word in before - after:
            self._holders[word].remove(path)
            if not self._holders[word]:
                del self._holders[word]
        for word in after - before:
            insort(self._holders[word], path)
        stale = Staleness(self.project.dependencies.groups, [Change(path, before, after)])
        for question in [question for question, (_, depends) in self.answers.items() if stale.affects(depends)]:
            del self.answers[question]

    def check_readable(self, path: str) -> None:
        """Raises `Unreadable`."""
        self._note(path)
        if path not in self._store.rows:
            self.project.source(path)

    def words(self, path: str) -> frozenset[str]:
        self._note(path)
        return self._word_set(path)

    def outline(self, path: str) -> Outline:
        self._note(path)
        if path not in self._outlines:
            self._outlines[path] = self._outline(path)
        return self._outlines[path]

    def frameworks(self, path: str) -> frozenset[str]:
        """Those that the file imports, or that its words point to."""
        return self._remembered(self._frameworks, path)

    def imported_files(self, path: str) -> list[str]:
        return self._remembered(self._imported_files, path)

    def holders(self, *words: str) -> list[str]:
        """The files whose text holds all the words."""
        pieces = frozenset().union(*map(words_in, words))
        self._note(search_for(pieces))
        if not pieces:
            return self.sources
        first, *others = sorted((self._holders.get(piece, []) for piece in pieces), key=len)
        shared = set(first).intersection(*others) if others else None
        return first if shared is None else [path for path in first if path in shared]

    def may_name(self, path: str, names: Iterable[str], *usages: Usage) -> bool:
        """False where none of the names stands in the file's code, or is used there in one of those ways."""
        words = self.words(path)
        held = [name for name in names if name in words or (not _is_one_word(name) and words_in(name) <= words)]
        return any(self.may_use(path, name, usage) for name in held for usage in usages or [None])

    def may_use(self, path: str, name: str, usage: Usage | None) -> bool:
        """For a name that the file's text holds."""
        outline = self.outline(path)
        is_in_code = outline.names is None or name in outline.names
        return not _is_one_word(name) or (is_in_code and (usage is None or outline.has(usage, name)))

    def names(self, path: str) -> frozenset[str] | None:
        """The names in the file's code, where its outline tells."""
        return self.outline(path).names

    @property
    def project_frameworks(self) -> frozenset[str]:
        """Those that any file shows a sign of."""
        return self.fact("frameworks", self._project_frameworks)

    def fact(self, name: str, work_out: Callable[[], frozenset[str]]) -> frozenset[str]:
        """See `Dependencies.fact`."""
        return self.project.dependencies.fact(self.answers, f"{name} {self._title}", work_out)

    def knows(self, fact: str) -> bool:
        return fact in self.answers.get(question_of(fact), ())

    @property
    def tests_name_a_framework(self) -> bool:
        def look() -> bool:
            self._note(ANY_FILE)
            return any(map(self.frameworks, filter(self.project.is_test, self.project.tree.sources)))

        return self.project.dependencies.remembered(self.answers, "tests", look)

    def vocabulary(self, pattern: str) -> list[str]:
        """The words that hold the longest plain part of a name with wildcards."""
        return self._remembered(self._words_holding, max(pattern.split("*"), key=len))

    def importers(self, path: str, word: str) -> list[str]:
        """The files that hold the word and import the file, directly or through others that pass the word on."""
        by_target, barrels = self._remembered(self._importers_among, word)
        found, seen = [path], {path}
        for target in found:
            ways = [target, *(barrel for barrel in barrels if target in self._starred(barrel).ways)]
            new = dict.fromkeys(one for way in ways for one in by_target.get(way, ()) if one not in seen)
            seen.update(new)
            found += new
        return found[1:]

    def passed_on(self, path: str, name: str) -> list[str]:
        """The file, and those that may have the name and all of whose names it takes in."""
        starred = self._starred(path)
        if len(starred.ways) <= _FEW_STARS:
            return [path, *starred.ways]
        return [path, *starred.unsearched, *(holder for holder in self.holders(name) if holder in starred.ways)]

    def stars_for(self, path: str, name: str) -> Sequence[str]:
        """Of the modules all of whose names the file takes in, those that may give it that one. In order."""
        stars = self.outline(path).stars
        if len(stars) <= _FEW_STARS or name == "default":
            return stars
        starred = self._starred(path)
        positions = starred.open.union(*(starred.ways.get(other, ()) for other in self.passed_on(path, name)))
        return [stars[position] for position in sorted(positions)]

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
    def searched(self) -> frozenset[str]:
        return frozenset(self.sources)

    def _remembered(self, work_out: Callable[[str], _Answer], given: str) -> _Answer:
        return self.project.dependencies.remembered(self.answers, (work_out.__name__, given), partial(work_out, given))

    @cached_property
    def _holders(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for path in self.sources:
            for word in self._words(path):
                found[word].append(path)
        return found

    def _words(self, path: str) -> Iterable[str]:
        is_saved = path not in self.project.buffers
        if is_saved and (stored := self._store.words(path)) is not None:
            return stored
        if (text := self.project.text(path)) is None:
            return ()
        words = words_in(text)
        if is_saved:
            self._store.keep_words(path, words)
        return words

    def _words_holding(self, part: str) -> list[str]:
        self._note(words_holding(part))
        return [word for word in self._holders if part in word]

    def _outline(self, path: str) -> Outline:
        project, is_saved = self.project, path not in self.project.buffers
        if is_saved and (stored := self._store.outline(path)) is not None:
            return stored
        try:
            if (found := project.front_end.outline(project.source(path))) is None:
                from flake8_agentcap.index.outlines import outline_of

                found = outline_of(project.module(path))
        except Unreadable:
            return Outline(is_readable=False)
        if is_saved:
            if path not in self._store.rows:
                self._words(path)
            self._store.keep_outline(path, found)
        return found

    def _project_frameworks(self) -> frozenset[str]:
        triggers = self.project.triggers
        for word in triggers.words:
            self._note(words_holding(word[:-1]) if word.endswith("*") else search_for([word]))
        present = [*triggers.among(self._holders.keys()), *((name, [alias]) for name, alias in self.project.aliases)]
        return frozenset(
            name
            for name, words in present
            if any(name in self.frameworks(path) for path in sorted(self.holders(*words), key=len))
        )

    def _frameworks(self, path: str) -> frozenset[str]:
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

    def _starred(self, path: str) -> _Starred:
        return self._remembered(self._follow_stars, path)

    def _follow_stars(self, path: str) -> _Starred:
        found = _Starred({}, [], set())
        for position, first in enumerate(self.outline(path).stars):
            pending = [(first, path)]
            for module, importer in pending:
                if (other := self.project.resolve(module, importer)) is None or not self.project.tree.is_file(other):
                    found.open.add(position)
                elif other != path and position not in found.ways.setdefault(other, set()):
                    found.ways[other].add(position)
                    pending += [(module, other) for module in self.outline(other).stars]
        found.unsearched.extend(one for one in found.ways if one not in self.searched or self.names(one) is None)
        return found

    def _importers_among(self, word: str) -> tuple[dict[str, list[str]], list[str]]:
        """The word's holders, under each file that they import; and those files that pass others' names on."""
        found: dict[str, list[str]] = defaultdict(list)
        for holder in self.holders(word):
            for target in self.imported_files(holder):
                found[target].append(holder)
        return found, [target for target in found if self.outline(target).stars]


def _is_one_word(name: str) -> bool:
    return name.isascii() and name.isidentifier()
