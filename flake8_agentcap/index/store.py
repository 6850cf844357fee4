"""The words and outlines of files as they are saved. They depend on content alone, so they outlive a scan."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from flake8_agentcap.frontend import Outline

# By path: the file's words, and its outline if one was made. Sets are kept as texts, which are small and quick to load.
Rows = dict[str, Sequence[Any]]


class IndexStore:
    def __init__(self, load: Callable[[], Rows] = dict) -> None:
        self.new: Rows = {}
        self._load = load

    @cached_property
    def rows(self) -> Rows:
        return self._load()

    def words(self, path: str) -> list[str] | None:
        return None if (row := self.rows.get(path)) is None else row[0].split()

    def outline(self, path: str) -> Outline | None:
        if len(row := self.rows.get(path, ())) < 2:
            return None
        _, modules, stars, names, *flags = row
        in_code = None if names is None else frozenset(map(sys.intern, names.split()))
        return Outline(tuple(modules), tuple(stars), in_code, *flags)

    def keep_words(self, path: str, words: frozenset[str]) -> None:
        self.rows[path] = self.new[path] = (" ".join(words),)

    def keep_outline(self, path: str, outline: Outline) -> None:
        """After its words."""
        modules, stars, names, *flags = outline
        in_code = None if names is None else " ".join(names)
        self.rows[path] = self.new[path] = (self.rows[path][0], modules, stars, in_code, *flags)
