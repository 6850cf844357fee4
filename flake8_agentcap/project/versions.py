"""Which release of a package a file runs with, according to the nearest manifest that names it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from flake8_agentcap.frontend import FileTree
from flake8_agentcap.project import npm_manifests, python_manifests
from flake8_agentcap.project.files import read_bytes
from flake8_agentcap.project.manifests import Library, LockFormat, Manifest, Pin, Wanted, choose, newest_allows
from flake8_agentcap.project.ranges import ANY, NEWEST
from flake8_agentcap.source import decoded, with_plain_line_ends

__all__ = ["Pin", "Versions", "newest_allows"]

_PARSED = ("pyproject.toml", "package.json", "pnpm-workspace.yaml")


class _Ecosystem(NamedTuple):
    locks: Mapping[str, LockFormat]
    declaring_files: Callable[[str, list[str]], list[str]]
    declared: Callable[[Manifest, str, Library], Iterable[Pin]]


_ECOSYSTEMS = {
    "python": _Ecosystem(python_manifests.LOCKS, python_manifests.declaring_files, python_manifests.declared),
    "javascript": _Ecosystem(npm_manifests.LOCKS, npm_manifests.declaring_files, npm_manifests.declared),
}
_LOCKS = python_manifests.LOCKS | npm_manifests.LOCKS


class _Folder(NamedTuple):
    """One folder's manifests for one language."""

    locks: list[Manifest]
    declaring: list[Manifest]
    warnings: list[str]


class Versions:
    def __init__(self, tree: FileTree) -> None:
        self._tree = tree
        self._manifests: dict[str, Manifest | None] = {}
        self._faults: dict[str, str] = {}
        self._folders: dict[tuple[str, str], _Folder] = {}
        self._pins: dict[tuple[str, str, str], Pin | None] = {}
        self._scripts: dict[str, Manifest | None] = {}

    def pin(self, language: str, package: str, path: str) -> Pin | None:
        """What decides the package's version for the file at `path`; None means the newest release."""
        if (script := self._script(path)) and (own := choose(python_manifests.in_script(script, package))):
            return own
        key = (language, package, os.path.dirname(path))
        if key not in self._pins:
            self._pins[key] = self._find(*key)
        return self._pins[key]

    def warnings_for(self, language: str, path: str) -> tuple[str, ...]:
        """A line for each manifest above the file that cannot be read."""
        folders = self.upwards(os.path.dirname(path))
        return tuple(warning for folder in folders for warning in self._folder(language, folder).warnings)

    def upwards(self, folder: str) -> Iterator[str]:
        """The folder and its parents, as far as the root of the project."""
        while self._is_inside(folder):
            yield folder
            folder, name = os.path.split(folder)
            if not name:
                return

    def read(self, path: str) -> Manifest | None:
        """None for a manifest that is missing or cannot be read."""
        if path not in self._manifests:
            self._manifests[path] = None
            try:
                if self._is_inside(path) and self._tree.is_file(path):
                    self._manifests[path] = _load(path)
            except OSError as error:
                self._faults[path] = error.strerror or str(error)
            except ValueError as error:
                self._faults[path] = str(error)
        return self._manifests[path]

    def _is_inside(self, path: str) -> bool:
        return path == self._tree.root or path.startswith(os.path.join(self._tree.root, ""))

    def _find(self, language: str, package: str, start: str) -> Pin | None:
        wanted = Wanted(package, start, None)
        has_member = False
        for folder in self.upwards(start):
            found = self._folder(language, folder)
            if wanted.declared is None:
                declared = self._declared(language, package, found.declaring)
                if declared or (found.declaring and not has_member):
                    wanted, has_member = Wanted(package, folder, declared), True
            # Past a range the search goes on, but only for the lock file of a workspace that holds this package.
            for lock in found.locks:
                try:
                    if locked := choose(_LOCKS[lock.name].pins(lock, wanted), wanted.declared):
                        return locked
                except ValueError:
                    continue
            if found.warnings or (found.locks and wanted.declared):
                break
        return wanted.declared

    def _declared(self, language: str, package: str, manifests: list[Manifest]) -> Pin | None:
        """Among one folder's manifests, an exact version counts before a limit, and a limit before none."""
        read = _ECOSYSTEMS[language].declared
        pins = [pin for manifest in manifests if (pin := choose(read(manifest, package, self)))]
        return min(pins, key=lambda pin: (ANY in pin.newest, pin.newest == NEWEST), default=None)

    def _folder(self, language: str, folder: str) -> _Folder:
        if (found := self._folders.get((language, folder))) is None:
            ecosystem = _ECOSYSTEMS[language]
            names = _names_in(folder)
            locks = [os.path.join(folder, name) for name in ecosystem.locks if name in names]
            declaring = ecosystem.declaring_files(folder, names)
            if language == "python" and "requirements" in names:
                lists = os.path.join(folder, "requirements")
                declaring += filter(
                    python_manifests.is_requirements, ecosystem.declaring_files(lists, _names_in(lists))
                )
            found = self._folders[language, folder] = _Folder(
                [manifest for path in locks if (manifest := self.read(path))],
                [manifest for path in declaring if (manifest := self.read(path))],
                [
                    f"{path}: cannot be read, so the versions in it are not used: {self._faults[path]}"
                    for path in locks + declaring
                    if path in self._faults
                ],
            )
        return found

    def _script(self, path: str) -> Manifest | None:
        """A Python file that lists its own requirements."""
        if path not in self._scripts:
            try:
                data = read_bytes(path) if path.endswith(".py") and self._tree.is_file(path) else b""
            except OSError:
                data = b""
            self._scripts[path] = Manifest(path, _decode(data)) if b"# /// script" in data else None
        return self._scripts[path]


def _names_in(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _decode(data: bytes) -> str:
    return with_plain_line_ends(decoded(data))


def _load(path: str) -> Manifest:
    """Raises `ValueError` for damage. Lock files are too big to parse, so they get only the cheap tests."""
    manifest = Manifest(path, text := _decode(read_bytes(path)))
    if "\0" in text:
        raise ValueError("it holds binary data")
    if "\n=======\n" in text and "\n>>>>>>>" in text:
        raise ValueError("it holds a merge conflict")
    if manifest.name in _PARSED:
        _ = manifest.data
    elif (lock := _LOCKS.get(manifest.name)) and text.strip():
        if lock.signature not in text:
            raise ValueError("it does not look like a lock file")
        if lock.is_json and (text.count("{") != text.count("}") or not text.rstrip().endswith("}")):
            raise ValueError("it is cut short")
    return manifest
