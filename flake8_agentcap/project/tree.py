"""The project's files, with every answer remembered."""

import os
from collections.abc import Sequence
from functools import cache, cached_property

from flake8_agentcap.project import files


class Tree:
    def __init__(self, root: str, suffixes: tuple[str, ...]) -> None:
        self.root, self._suffixes = root, suffixes
        self._names = cache(_names_in)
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
        def is_wanted(name: str) -> bool:
            return name.endswith(self._suffixes) or files.is_manifest(name)

        return list(files.walk(self.root, is_wanted, lambda _path, _error: None))


def _names_in(folder: str) -> dict[str, bool]:
    """Whether each entry is a folder. One listing answers the many guesses that resolving an import makes."""
    try:
        with os.scandir(folder + os.sep) as entries:
            return {entry.name: _is_folder(entry) for entry in entries}
    except (OSError, ValueError):
        return {}


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False


def _text_of(path: str) -> str | None:
    try:
        data = files.read_bytes(path)
    except OSError:
        return None
    return data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig", "replace")
