"""Source in, findings out. Until a project may hold an agent, no analysis is imported."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from flake8_agentcap.catalog.triggers import triggers_for
from flake8_agentcap.frontend import FrontEnd, Unreadable
from flake8_agentcap.index.project_index import ProjectIndex
from flake8_agentcap.index.store import IndexStore
from flake8_agentcap.project import files
from flake8_agentcap.project.dependencies import ANY_FILE, Dependencies
from flake8_agentcap.project.project import Project
from flake8_agentcap.project.roots import forget_roots, project_root
from flake8_agentcap.settings import Settings
from flake8_agentcap.verdict import FileReport, GraphPicture, ListedLoop, Verdict

if TYPE_CHECKING:
    from flake8_agentcap.catalog.catalog import Catalog
    from flake8_agentcap.checking import Checker
    from flake8_agentcap.source import Source

_KEPT_PROJECTS = 4


class Engine:
    """It remembers the files that it has read. Tell it of an edit; after any other change, make a new one."""

    def __init__(
        self,
        settings: Settings,
        front_ends: Sequence[FrontEnd],
        use_filter: bool = True,
        lists_loops: bool = False,
        walker: files.Walker | None = None,
        store: IndexStore | None = None,
        dependencies: Dependencies | None = None,
        lists_tools: bool = False,
    ) -> None:
        """Without `use_filter`, every file and call is analysed. Engines can share what has read files."""
        suffixes = tuple(suffix for front_end in front_ends for suffix in front_end.suffixes)
        self._walker = walker or files.Walker(lambda name: name.endswith(suffixes) or files.is_manifest(name))
        self._store, self._dependencies = store or IndexStore(), dependencies or Dependencies()
        self._settings, self._front_ends = settings, front_ends
        self._use_filter, self._lists_loops, self._lists_tools = use_filter, lists_loops, lists_tools
        self._indexes: dict[tuple[str, str], ProjectIndex] = {}
        self._checkers: dict[ProjectIndex, Checker] = {}
        self._cwd = os.getcwd()
        self._catalog = cache(self._load_catalog)
        forget_roots()
        if settings.extend_catalog:
            self._catalog(front_ends[0].language)  # a bad file is an error even where no code needs it
        self._triggers = {found.language: triggers_for(found.language, settings.extend_catalog) for found in front_ends}

    def check(self, path: str, text: str | None = None) -> FileReport:
        """`text` is an editor's buffer. Whatever is wrong with the file is a finding."""
        index = self._open(path)
        try:
            if text is not None and index.project.differs(buffer := index.project.front_end.source(path, text)):
                self._replace(index, path, buffer)
            index.check_readable(path)
            return self._checker(index).check(path) if self._may_hold_agent(index, path) else FileReport()
        except Unreadable as error:
            return self._unreadable(index, path, text, error)

    def is_relevant(self, path: str) -> bool:
        """False for a file whose report is surely empty."""
        index = self._open(path)
        try:
            index.check_readable(path)
        except Unreadable:
            return True
        return self._may_hold_agent(index, path)

    def prepare(self, paths: Sequence[str]) -> None:
        """Does the work on their whole project that these files will need, so that forked processes share it."""
        for index in dict.fromkeys(index for path in paths if path in (index := self._open(path)).searched):
            if index.project_frameworks:
                self._checker(index).prepare()

    def confirms(self, fact: str, path: str) -> bool:
        """Whether a fact about the file's project, as `Dependencies` named it in an earlier run, still holds."""
        index = self._open(path)
        if index.project_frameworks and not index.knows(fact):
            self._checker(index).establish_facts()
        return index.knows(fact)

    def forget(self, path: str) -> None:
        """The file was edited, or its buffer no longer counts."""
        for index in self._indexes.values():
            if path.endswith(index.project.front_end.suffixes):
                self._replace(index, path, None)

    def check_snippet(self, language: str, code: str) -> tuple[Verdict | None, str]:
        """None where the snippet does not parse or holds no agent call; and the reason."""
        front_end = next(found for found in self._front_ends if found.language == language)
        # A root that holds nothing, so that neither local modules nor lock files colour the answer.
        root = os.path.join(os.path.abspath(os.devnull), "snippet")
        path = os.path.join(root, "snippet.py" if language == "python" else "snippet.tsx")
        index = self._new_index(root, front_end)
        try:
            index.replace(path, front_end.source(path, code))
            return self._new_checker(index).snippet(path)
        except Unreadable as error:
            return None, error.cause

    def pictures(self, path: str) -> list[GraphPicture]:
        return self._checker(self._open(path)).pictures(path)

    def _may_hold_agent(self, index: ProjectIndex, path: str) -> bool:
        if not self._use_filter or index.frameworks(path):
            return True
        if index.project_frameworks:
            return not self._is_spared(index, path) and self._checker(index).may_matter(path)
        # A test's agent may be built by its fixtures.
        is_near = index.project.is_test(path) and index.tests_name_a_framework
        return is_near and any(map(index.frameworks, index.reached(path)))

    def _is_spared(self, index: ProjectIndex, path: str) -> bool:
        """Asked only while it can save the work on the whole project."""
        if index in self._checkers:
            return False
        from flake8_agentcap.index.screening import is_inert

        return is_inert(index, self._catalog(index.project.front_end.language), path)

    def _replace(self, index: ProjectIndex, path: str, buffer: Source | None) -> None:
        index.replace(path, buffer)
        if index in self._checkers:
            self._checkers[index].forget(path)

    def _unreadable(self, index: ProjectIndex, path: str, text: str | None, error: Unreadable) -> FileReport:
        try:
            text = files.read_bytes(path).replace(b"\0", b"").decode("latin-1") if text is None else text
        except OSError:
            text = None
        if text is None or index.project.triggers.named_in(text) or self._is_near(index, path):
            report = self._checker(index).unreadable(path, error)
            return report._replace(loops=self._salvaged_loops(index, path)) if self._lists_loops else report
        return FileReport()

    def _salvaged_loops(self, index: ProjectIndex, path: str) -> tuple[ListedLoop, ...]:
        """A file with a syntax error still has its loops listed. No other file's verdict may rest on it."""
        project = index.project
        with suppress(Unreadable):
            if (source := project.front_end.salvaged(project.source(path))) is not None:
                self._dependencies.note(ANY_FILE)
                apart = self._new_index(project.tree.root, project.front_end, Dependencies())
                apart.replace(path, source)
                return self._new_checker(apart).check(path).loops
        return ()

    def _is_near(self, index: ProjectIndex, path: str) -> bool:
        return bool(index.project_frameworks) and self._checker(index).may_matter(path)

    def _checker(self, index: ProjectIndex) -> Checker:
        if index not in self._checkers:
            self._checkers[index] = self._new_checker(index)
        return self._checkers[index]

    def _new_checker(self, index: ProjectIndex) -> Checker:
        from flake8_agentcap.checking import Checker

        catalog = self._catalog(index.project.front_end.language)
        lists = {"lists_loops": self._lists_loops, "lists_tools": self._lists_tools}
        return Checker(index, catalog, self._settings, selects=self._use_filter, **lists)

    def _load_catalog(self, language: str) -> Catalog:
        from flake8_agentcap.catalog.catalog import Catalog

        return Catalog(language, self._settings.extend_catalog)

    def _open(self, path: str) -> ProjectIndex:
        front_end = next((found for found in self._front_ends if path.endswith(found.suffixes)), self._front_ends[0])
        key = project_root(path, self._cwd), front_end.language
        if key not in self._indexes:
            if len(self._indexes) >= _KEPT_PROJECTS:
                self._checkers.pop(self._indexes.pop(next(iter(self._indexes))), None)
            self._indexes[key] = self._new_index(key[0], front_end)
        return self._indexes[key]

    def _new_index(self, root: str, front_end: FrontEnd, apart: Dependencies | None = None) -> ProjectIndex:
        triggers, dependencies = self._triggers[front_end.language], apart or self._dependencies
        project = Project(root, front_end, triggers, self._walker, dependencies)
        return ProjectIndex(project, self._store, self._settings.extend_catalog)
