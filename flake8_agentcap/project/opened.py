"""A project with the filter's knowledge of it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from flake8_agentcap.project import relevance
from flake8_agentcap.project.carriers import Carriers
from flake8_agentcap.project.project import Project
from flake8_agentcap.project.relevance import Leads

if TYPE_CHECKING:
    from flake8_agentcap.catalog.catalog import Catalog


class Opened:
    def __init__(self, project: Project, catalog: Callable[[], Catalog], *, use_filter: bool) -> None:
        self.project, self.catalog = project, catalog
        self.carriers = Carriers(project, catalog) if use_filter else None
        self._leads: dict[str, Leads] = {}

    def replace(self, path: str, text: str) -> None:
        if self.project.replace(path, text) and self.carriers is not None:
            self.carriers = Carriers(self.project, self.catalog)
            self._leads.clear()

    def leads(self, path: str, *, any_loop: bool) -> Leads:
        if self.carriers is None:
            return relevance.EVERYTHING
        if path not in self._leads:
            self._leads[path] = relevance.leads(self.project, self.carriers, path, any_loop=any_loop)
        return self._leads[path]
