"""Source in, findings out. Until a file may hold an agent, neither a parser nor an analysis is imported."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

from flake8_agentcap.catalog.triggers import triggers_for
from flake8_agentcap.frontend import FrontEnd, Unreadable
from flake8_agentcap.project import files
from flake8_agentcap.project.leads import Leads
from flake8_agentcap.project.opened import Opened
from flake8_agentcap.project.project import Project
from flake8_agentcap.project.roots import forget_roots, project_root
from flake8_agentcap.settings import Settings
from flake8_agentcap.verdict import FileReport, GraphPicture, Verdict

if TYPE_CHECKING:
    from flake8_agentcap.catalog.catalog import Catalog
    from flake8_agentcap.checking import Checker

_KEPT_PROJECTS = 4


class Engine:
    """It remembers the files that it has read, so make a new one after they change."""

    def __init__(
        self,
        settings: Settings,
        front_ends: Sequence[FrontEnd],
        use_filter: bool = True,
        lists_loops: bool = False,
        walker: files.Walker | None = None,
    ) -> None:
        """A `walker` that has seen the folders already spares listing them again."""
        suffixes = tuple(suffix for front_end in front_ends for suffix in front_end.suffixes)
        self._walker = walker or files.Walker(lambda name: name.endswith(suffixes) or files.is_manifest(name))
        self._settings, self._front_ends = settings, front_ends
        self._use_filter, self._lists_loops = use_filter, lists_loops
        self._projects: dict[tuple[str, str], Opened] = {}
        self._cwd = os.getcwd()
        self._catalog = cache(self._load_catalog)
        forget_roots()
        if settings.extend_catalog:
            self._catalog(front_ends[0].language)  # a bad file is an error even where no code needs it
        self._triggers = {found.language: triggers_for(found.language, settings.extend_catalog) for found in front_ends}

    def check(self, path: str, text: str | None = None) -> FileReport:
        """`text` is an editor's buffer. Whatever is wrong with the file is a finding."""
        opened = self._open(path)
        project = opened.project
        project.start_check()
        try:
            if text is not None:
                opened.replace(path, text)
            report = self._checked(opened, path)
        except Unreadable as error:
            report = self._checker.unreadable(path, error) if self._matters(opened, path, text) else FileReport()
        if text is None:
            project.note_what_the_filter_read(path)
        return report._replace(reads=project.reads(), searches=frozenset(project.searches))

    def is_relevant(self, path: str) -> bool:
        opened = self._open(path)
        try:
            opened.project.source(path)
        except Unreadable:
            return True
        return bool(opened.project.imports(path).frameworks) or not self._leads(opened, path).is_empty

    def check_snippet(self, language: str, code: str) -> tuple[Verdict | None, str]:
        """None where the snippet does not parse or holds no agent call; and the reason."""
        front_end = next(found for found in self._front_ends if found.language == language)
        # A root that holds nothing, so that neither local modules nor lock files colour the answer.
        root = os.path.join(os.path.abspath(os.devnull), "snippet")
        path = os.path.join(root, "snippet.py" if language == "python" else "snippet.tsx")
        opened = self._opened_at(root, front_end, use_filter=False)
        try:
            opened.replace(path, code)
            return self._checker.snippet(opened, path)
        except Unreadable as error:
            return None, error.cause

    def pictures(self, path: str) -> list[GraphPicture]:
        return self._checker.pictures(self._open(path), path)

    def _checked(self, opened: Opened, path: str) -> FileReport:
        project = opened.project
        source = project.source(path)
        leads = self._leads(opened, path)
        if leads.is_empty and (not project.imports(path).frameworks or project.front_end.is_well_formed(source)):
            return FileReport()
        return self._checker.check(opened, path, leads)

    def _leads(self, opened: Opened, path: str) -> Leads:
        return opened.leads(path, any_loop=self._lists_loops)

    @cached_property
    def _checker(self) -> Checker:
        from flake8_agentcap.checking import Checker

        return Checker(self._settings, self._lists_loops)

    def _load_catalog(self, language: str) -> Catalog:
        from flake8_agentcap.catalog.catalog import Catalog

        return Catalog(language, self._settings.extend_catalog)

    def _open(self, path: str) -> Opened:
        front_end = next((found for found in self._front_ends if path.endswith(found.suffixes)), self._front_ends[0])
        key = project_root(path, self._cwd), front_end.language
        if key not in self._projects:
            if len(self._projects) >= _KEPT_PROJECTS:
                del self._projects[next(iter(self._projects))]
            self._projects[key] = self._opened_at(key[0], front_end, use_filter=self._use_filter)
        return self._projects[key]

    def _opened_at(self, root: str, front_end: FrontEnd, *, use_filter: bool) -> Opened:
        project = Project(root, front_end, self._triggers[front_end.language], self._walker)
        return Opened(project, lambda: self._catalog(front_end.language), use_filter=use_filter)

    def _matters(self, opened: Opened, path: str, text: str | None) -> bool:
        """Whether a file that could not be checked may hold an agent."""
        project = opened.project
        if project.imports(path).frameworks or (self._use_filter and not self._leads(opened, path).is_empty):
            return True
        try:
            text = files.read_bytes(path).replace(b"\0", b"").decode("latin-1") if text is None else text
        except OSError:
            return True
        return project.triggers.named_in(text)
