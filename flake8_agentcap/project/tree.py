"""The project's files, with every answer remembered."""

import os
from collections.abc import Sequence
from functools import cache, cached_property

from flake8_agentcap.project import files
from flake8_agentcap.source import decoded


class Tree:
    def __init__(self, root: str, suffixes: tuple[str, ...], walker: files.Walker) -> None:
        self.root, self._suffixes, self._walker = root, suffixes, walker
        self._names = cache(self._names_in)
        self._text = cache(_text_of)

    def is_file(self, path: str) -> bool:
        folder, _, name = path.rpartition(os.sep)
        return self._names(folder).get(name) is False

    def is_folder(self, path: str) -> bool:
        folder, _, name = path.rpartition(os.sep)
        return self._names(folder).get(name, False)

    def manifest(self, path: str) -> str | None:
        return self._text(path) if self.is_file(path) else None

    def manifests(self, name: str) -> Sequence[str]:
        return [path for path in self._walked if path.endswith(os.sep + name)]

    @cached_property
    def sources(self) -> list[str]:
        return [path for path in self._walked if path.endswith(self._suffixes)]

    @cached_property
    def _walked(self) -> list[str]:
        return list(self._walker.walk(self.root, lambda _path, _error: None))

    def _names_in(self, folder: str) -> dict[str, bool]:
        """Whether each entry is a folder. One listing answers the many guesses that resolving an import makes."""
        try:
            return {name: _is_folder(entry) for name, entry in self._walker.entries(folder + os.sep).items()}
        except (OSError, ValueError):
            return {}


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False


def _text_of(path: str) -> str | None:
    try:
        return decoded(files.read_bytes(path))
    except OSError:
        return None
