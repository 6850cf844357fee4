"""The project's files, with every answer remembered."""

import errno
import os
from collections.abc import Collection, Sequence
from functools import cache, cached_property

from flake8_agentcap.project import files
from flake8_agentcap.source import decoded, with_plain_line_ends


class Tree:
    def __init__(self, root: str, suffixes: tuple[str, ...], walker: files.Walker) -> None:
        self.root, self._suffixes, self._walker = root, suffixes, walker
        self._names = cache(self._names_in)
        self._texts: dict[str, str | OSError] = {}

    def names(self, folder: str) -> Collection[str]:
        return self._names(folder).keys()

    def is_file(self, path: str) -> bool:
        return self._entry(path) is False

    def is_folder(self, path: str) -> bool:
        return self._entry(path) is True

    def read(self, path: str) -> str:
        """The text of a file other than source, with plain line ends. Raises `OSError`."""
        if path not in self._texts:
            self._walker.probes.add((self.root, path))
            try:
                self._texts[path] = _text_of(path)
            except OSError as error:
                self._texts[path] = error
        if isinstance(found := self._texts[path], OSError):
            raise found.with_traceback(None)
        return found

    def content(self, path: str) -> bytes:
        """Of a source file. Raises `OSError`."""
        self._walker.probes.add((self.root, path))
        return files.read_bytes(path)

    def manifest(self, path: str) -> str | None:
        # A change in its folder's names would show a manifest that comes later, so a missing one needs no probe.
        if not self.is_file(path) and files.is_manifest(os.path.basename(path)):
            return None
        try:
            return self.read(path)
        except OSError:
            return None

    def source(self, path: str) -> str:
        try:
            return _text_of(path)
        except OSError:
            return ""

    def manifests(self, name: str) -> Sequence[str]:
        return [path for path in self._walked if path.endswith(os.sep + name)]

    @cached_property
    def sources(self) -> list[str]:
        return [path for path in self._walked if path.endswith(self._suffixes)]

    @cached_property
    def _walked(self) -> list[str]:
        return list(self._walker.walk(self.root, lambda _path, _error: None))

    def _entry(self, path: str) -> bool | None:
        folder, _, name = path.rpartition(os.sep)
        self._walker.guesses.add(files.stem(folder, name))
        return self._names(folder).get(name)

    def _names_in(self, folder: str) -> dict[str, bool]:
        """Whether each entry is a folder. One listing answers the many guesses that resolving an import makes."""
        self._walker.probes.add((self.root, folder + os.sep))
        try:
            return {name: leads_to_folder(entry) for name, entry in self._walker.entries(folder + os.sep).items()}
        except (OSError, ValueError):
            return {}


def leads_to_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False


def _text_of(path: str) -> str:
    try:
        return with_plain_line_ends(decoded(files.read_bytes(path)))
    except ValueError as error:  # no possible path
        raise FileNotFoundError(errno.ENOENT, str(error), path) from None
