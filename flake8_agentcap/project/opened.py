"""A project with the filter's knowledge of it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from flake8_agentcap.project.project import Project
from flake8_agentcap.project.relevance import EVERYTHING, Filter, Leads

if TYPE_CHECKING:
    from flake8_agentcap.catalog.catalog import Catalog


class Opened:
    def __init__(self, project: Project, catalog: Callable[[], Catalog], *, use_filter: bool) -> None:
        self.project, self.catalog = project, catalog
        self.filter = Filter(project, catalog) if use_filter else None

    def replace(self, path: str, text: str) -> None:
        if self.project.replace(path, text) and self.filter is not None:
            self.filter = Filter(self.project, self.catalog)

    def leads(self, path: str, *, any_loop: bool) -> Leads:
        return EVERYTHING if self.filter is None else self.filter.leads(path, any_loop=any_loop)
