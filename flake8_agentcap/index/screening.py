"""Tells from outlines alone that a file can have no finding, which spares a lone file the work on its whole project."""

from collections.abc import Set
from itertools import islice
from typing import Any

from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.catalog import Catalog
from flake8_agentcap.index.project_index import ProjectIndex

_MAX_FILES = 50


def is_inert(index: ProjectIndex, catalog: Catalog, path: str) -> bool:
    """False where in doubt."""
    outline = index.outline(path)
    if outline.names is None or outline.has_loop or outline.may_recur:
        return False
    if not catalog.run_methods.isdisjoint(outline.names) or _is_named(catalog.entry_endings, outline.names):
        return False
    graphs = {entry.framework.name for entry in catalog.all_entries if entry.is_graph}
    if outline.declares_fields and not graphs.isdisjoint(index.project_frameworks | catalog.own_frameworks):
        return False
    for count, other in enumerate(islice(index.reached(path), _MAX_FILES + 1)):
        found = index.outline(other)
        if count == _MAX_FILES or found.names is None or found.may_recur or found.calls_unknown:
            return False
        tables = (catalog.actions, catalog.action_methods, catalog.retries)
        if index.frameworks(other) or path in index.imported_files(other):
            return False
        if any(_is_named(table, found.names) for table in tables):
            return False
    return True


def _is_named(table: patterns.Table[Any], names: Set[str]) -> bool:
    open_ended = [patterns.last_name(form) for form, _ in table.rows() if "*" in patterns.last_name(form)]
    return any(table.has_last_name(name) or patterns.matches(open_ended, name) for name in names)
