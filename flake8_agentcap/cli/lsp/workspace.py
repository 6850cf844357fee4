"""Keeps what was worked out about a project between checks, for as long as its files allow."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from flake8_agentcap.cli.cache.project_cache import ProjectCache
from flake8_agentcap.cli.cache.snapshot import Snapshot
from flake8_agentcap.cli.checker import Checker
from flake8_agentcap.cli.discovery import is_left_out
from flake8_agentcap.cli.documents import Document
from flake8_agentcap.project.roots import forget_roots, project_root


class Workspace:
    """Only the latest project is kept, since its checker holds the parsed files."""

    def __init__(self, template: Checker, cache_folder: str | None = None, reads_cache: bool = True) -> None:
        self._template, self._cache_folder, self._reads_cache = template, cache_folder, reads_cache
        self._checker = template
        self._snapshot: Snapshot | None = None
        self._buffer = ""

    def leaves_out(self, path: str) -> bool:
        forget_roots()
        return is_left_out(self._template.renewed(), path)

    @contextmanager
    def checking(self, document: Document) -> Iterator[Checker]:
        """A checker that knows every other file as it is saved now."""
        forget_roots()
        snapshot = self._renew(document)
        yield self._checker
        walker, catalogs = self._checker.walker, self._checker.settings_for(document.path).extend_catalog
        snapshot.watch([*walker.probes, *((snapshot.root, catalog) for catalog in catalogs)], walker.guesses)
        walker.probes.clear()
        walker.guesses.clear()
        if not snapshot.stamps.any_touched():
            self._snapshot, self._buffer = snapshot, document.name

    def _renew(self, document: Document) -> Snapshot:
        old, self._snapshot = self._snapshot, None  # so that nothing is kept after a fault
        kept, fresh = self._checker, self._template.renewed()
        root = project_root(document.path, os.getcwd())
        if old is None or old.root != root:
            self._checker = fresh
            if not self._reads_cache:
                return Snapshot(root, fresh.walker, {})
            cache = ProjectCache(root, fresh, self._cache_folder)
            fresh.store.rows = cache.rows
            return cache.snapshot
        snapshot = Snapshot(root, fresh.walker, old.state())
        has_new_settings = kept.settings_for(document.path) != fresh.settings_for(document.path)
        if snapshot.is_reshaped or snapshot.added_or_removed or has_new_settings:
            self._checker, unchanged = fresh, snapshot.sources - snapshot.changed
            fresh.store.rows = {path: row for path, row in kept.store.rows.items() if path in unchanged}
        else:
            for path in snapshot.changed | ({self._buffer} - {document.name}):
                kept.forget(path)
        return snapshot
