"""Source in, findings out. Until a file may hold an agent, neither a parser nor an analysis is imported."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from flake8_agentcap.catalog.marks import marks_for
from flake8_agentcap.frontend import FrontEnd, Unreadable
from flake8_agentcap.project import files, relevance
from flake8_agentcap.project.project import Project
from flake8_agentcap.project.roots import forget_roots, project_root
from flake8_agentcap.settings import Settings
from flake8_agentcap.verdict import FileReport, GraphPicture, Verdict

if TYPE_CHECKING:
    from flake8_agentcap.checking import Checker

_KEPT_PROJECTS = 4


class Engine:
    """It remembers the files that it has read, so make a new one after they change."""

    def __init__(
        self, settings: Settings, front_ends: Sequence[FrontEnd], use_filter: bool = True, lists_loops: bool = False
    ) -> None:
        self._settings, self._front_ends = settings, front_ends
        self._use_filter, self._lists_loops = use_filter, lists_loops
        self._projects: dict[tuple[str, str], Project] = {}
        self._checker: Checker | None = None
        self._cwd = os.getcwd()
        forget_roots()
        if settings.extend_catalog:
            from flake8_agentcap.catalog.loader import load

            for path in settings.extend_catalog:
                load(path)
        self._marks = {found.language: marks_for(found.language, settings.extend_catalog) for found in front_ends}

    def check(self, path: str, text: str | None = None) -> FileReport:
        """`text` is an editor's buffer. Whatever is wrong with the file is a finding."""
        project = self._project(path)
        project.start_check()
        try:
            if text is not None:
                project.replace(path, text)
            project.source(path)
            is_relevant = not self._use_filter or relevance.is_relevant(project, path)
            report = self._deep().check(project, path) if is_relevant else FileReport()
        except Unreadable as error:
            report = self._deep().unreadable(path, error) if self._matters(project, path, text) else FileReport()
        return report._replace(reads=frozenset(project.reads - {path}), searches=frozenset(project.searches))

    def is_relevant(self, path: str) -> bool:
        project = self._project(path)
        try:
            project.source(path)
        except Unreadable:
            return True
        return relevance.is_relevant(project, path)

    def check_snippet(self, language: str, code: str) -> tuple[Verdict | None, str]:
        """None where the snippet does not parse or holds no agent call; and the reason."""
        front_end = next(found for found in self._front_ends if found.language == language)
        # A root that holds nothing, so that neither local modules nor lock files colour the answer.
        root = os.path.join(os.path.abspath(os.devnull), "snippet")
        path = os.path.join(root, "snippet.py" if language == "python" else "snippet.tsx")
        project = Project(root, front_end, self._marks[language])
        try:
            project.replace(path, code)
            return self._deep().snippet(project, path)
        except Unreadable as error:
            return None, error.cause

    def pictures(self, path: str) -> list[GraphPicture]:
        return self._deep().pictures(self._project(path), path)

    def _deep(self) -> Checker:
        if self._checker is None:
            from flake8_agentcap.checking import Checker

            self._checker = Checker(self._settings, self._use_filter, self._lists_loops)
        return self._checker

    def _project(self, path: str) -> Project:
        front_end = next((found for found in self._front_ends if path.endswith(found.suffixes)), self._front_ends[0])
        key = (project_root(path, self._cwd), front_end.language)
        if key not in self._projects:
            if len(self._projects) >= _KEPT_PROJECTS:
                del self._projects[next(iter(self._projects))]
            self._projects[key] = Project(key[0], front_end, self._marks[front_end.language])
        return self._projects[key]

    def _matters(self, project: Project, path: str, text: str | None) -> bool:
        """Whether a file that could not be checked may hold an agent."""
        if relevance.is_relevant(project, path):
            return True
        try:
            text = files.read_bytes(path).replace(b"\0", b"").decode("latin-1") if text is None else text
        except OSError:
            return True
        return project.marks.named_in(text)
