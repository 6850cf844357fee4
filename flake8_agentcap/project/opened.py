"""A project with the filter's knowledge of it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from flake8_agentcap.project.leads import EVERYTHING, Leads, declares_state
from flake8_agentcap.project.project import Project

if TYPE_CHECKING:
    from flake8_agentcap.catalog.catalog import Catalog
    from flake8_agentcap.project.filter import Filter


class Opened:
    def __init__(self, project: Project, catalog: Callable[[], Catalog], *, use_filter: bool) -> None:
        self.project, self.catalog = project, catalog
        self._use_filter = use_filter
        self._filter: Filter | None = None

    @property
    def filter(self) -> Filter | None:
        if self._filter is None and self._use_filter:
            from flake8_agentcap.project.filter import Filter

            self._filter = Filter(self.project, self.catalog)
        return self._filter

    def replace(self, path: str, text: str) -> None:
        if self.project.replace(path, text):
            self._filter = None

    def leads(self, path: str, *, any_loop: bool) -> Leads:
        if self._use_filter and self._filter is None and self._is_far_from_frameworks(path):
            return Leads()  # as the filter would say, but without the time to import it
        return EVERYTHING if self.filter is None else self.filter.leads(path, any_loop=any_loop)

    def _is_far_from_frameworks(self, path: str) -> bool:
        project = self.project
        is_near = any(project.imports(other).frameworks for other in project.reached(path))
        text = project.text(path)
        return not is_near and not declares_state(text) and not project.triggers.runs_in(text)
