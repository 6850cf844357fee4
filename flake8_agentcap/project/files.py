"""Finding and reading a project's files, without hanging on what only looks like one."""

import errno
import os
import stat
from collections.abc import Callable, Iterator
from typing import NamedTuple

from flake8_agentcap.project.gitignore import GitAnswer, Ignores, Rules, ask_git
from flake8_agentcap.source import KEEP_BYTES

MAX_FILE_BYTES = 128 * 1024 * 1024
_CHUNK_BYTES = 1024 * 1024

TOOL_CACHES = (".agentcap_cache", ".hypothesis", ".mypy_cache", ".pytest_cache", ".ruff_cache", "__pycache__")
SKIPPED_FOLDERS = frozenset(
    {
        *(".bzr", ".git", ".hg", ".jj", ".svn"),
        *TOOL_CACHES,
        *(".direnv", ".eggs", ".nox", ".pixi", ".tox", ".venv", "__pypackages__", "site-packages", "venv"),
        *(".pnpm-store", ".yarn", "bower_components", "node_modules"),
        *(".ipynb_checkpoints", ".next", ".nuxt", ".svelte-kit", ".turbo", "dist"),
    }
)
SKIPPED_SUFFIXES = (".min.js", ".min.mjs", ".min.cjs", ".d.ts", ".d.mts", ".d.cts")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")

_MANIFESTS = frozenset(
    {
        *("uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock"),
        *("pyproject.toml", "Pipfile", "setup.cfg", "setup.py", ".python-version"),
        *("package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "deno.lock"),
        *("package.json", "pnpm-workspace.yaml", ".yarnrc.yml", "deno.json", "deno.jsonc"),
    }
)


def is_manifest(name: str) -> bool:
    """Whether a file of this name can decide a version, or where an import leads."""
    return (
        name in _MANIFESTS
        or is_pylock(name)
        or (name.endswith(".json") and name.startswith(("tsconfig", "jsconfig")))
        or (name.endswith((".txt", ".in")) and ("requirements" in name or "constraints" in name))
    )


def is_pylock(name: str) -> bool:
    """`pylock.toml`, or a named one such as `pylock.prod.toml`."""
    return name.startswith("pylock.") and name.endswith(".toml") and name.count(".") <= 2


def read_bytes(path: str) -> bytes:
    """A regular file's content. Anything else is an `OSError` whose `strerror` names the cause."""
    # Without O_NONBLOCK, opening a FIFO waits for a writer.
    descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0))
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "Not a regular file", path)
        if status.st_size > MAX_FILE_BYTES:
            raise OSError(errno.EFBIG, f"Larger than {MAX_FILE_BYTES >> 20} MB", path)
        chunks = [os.read(descriptor, status.st_size + 1)]
        if len(chunks[0]) != status.st_size:  # it is being written, or its file system reads in parts
            chunks += iter(lambda: os.read(descriptor, _CHUNK_BYTES), b"")
        return b"".join(chunks)
    finally:
        os.close(descriptor)


def walk(folder: str, wanted: Callable[[str], bool], on_error: Callable[[str, OSError], None]) -> Iterator[str]:
    """The files below a folder whose names are wanted, in order. Links to folders are not followed."""
    return Walker(wanted).walk(folder, on_error)


# A project's root, and a file that was asked for or a folder (with its closing separator) that was
# looked into. Either may lie outside the walked tree: in `dist`, say.
Probe = tuple[str, str]


def stem(folder: str, name: str) -> tuple[str, str]:
    """The same for all the endings that an import's path is tried with."""
    return folder, name[:1] + name[1:].partition(".")[0]


class Listing(NamedTuple):
    """One folder's wanted files and its folders, by name."""

    prefix: str  # the folder, with its closing separator
    kept: list[str]  # sorted; a folder's name ends with the separator
    ignored: list[str]  # in the same form, what a `.gitignore` or the built-in list leaves out, save tools' caches
    is_environment: bool = False
    error: OSError | None = None


class Walker:
    """Lists each folder once, however many walks pass through it."""

    def __init__(self, wanted: Callable[[str], bool]) -> None:
        self.probes: set[Probe] = set()  # noted by each `Tree`, for the cache
        self.guesses: set[tuple[str, str]] = set()  # likewise: the `stem` of each path that was asked about
        self._wanted = wanted
        self._entries: dict[str, dict[str, os.DirEntry[str]]] = {}
        self._listings: dict[str, Listing] = {}
        self._ignores: dict[str, tuple[Ignores, ...]] = {}

    def walk(
        self,
        folder: str,
        on_error: Callable[[str, OSError], None],
        exclusion: Callable[[Listing], Callable[[str], bool] | None] | None = None,
    ) -> Iterator[str]:
        """As `walk`. For each folder, `exclusion` may give a test of which paths in it to leave out."""
        pending = [os.path.join(os.path.abspath(folder), "")]
        start = pending[0]
        while pending:
            path = pending.pop()
            if not path.endswith(os.sep):
                yield path
                continue
            listing = self._listing(path)
            if listing.error is not None:
                on_error(os.path.dirname(path), listing.error)
            elif path == start or not listing.is_environment:
                children = [path + name for name in reversed(listing.kept)]
                excludes = exclusion(listing) if exclusion else None
                pending += [child for child in children if not excludes(child.rstrip(os.sep))] if excludes else children

    def listings(self, folder: str) -> Iterator[Listing]:
        """The listing of every folder that a walk enters."""
        start = os.path.join(folder, "")
        pending = [start]
        while pending:
            listing = self._listing(pending.pop())
            if listing.prefix == start or not listing.is_environment:
                yield listing
                pending += [listing.prefix + name for name in listing.kept if name.endswith(os.sep)]

    def entries(self, prefix: str) -> dict[str, os.DirEntry[str]]:
        """All that a folder holds, by name."""
        if prefix not in self._entries:
            with os.scandir(prefix) as scan:
                self._entries[prefix] = {entry.name: entry for entry in scan}
        return self._entries[prefix]

    def _listing(self, prefix: str) -> Listing:
        if (listing := self._listings.get(prefix)) is None:
            listing = self._listings[prefix] = self._list(prefix)
        return listing

    def _list(self, prefix: str) -> Listing:
        try:
            entries = self.entries(prefix)
        except OSError as error:
            return Listing(prefix, [], [], error=error)
        ignores = self._ignores_in(prefix, entries.__contains__)
        listing = Listing(prefix, [], [], any(mark in entries for mark in _ENVIRONMENT_MARKS))
        for name, entry in entries.items():
            is_folder = _is_folder(entry)
            if is_folder:
                if name not in TOOL_CACHES:
                    is_left_out = name in SKIPPED_FOLDERS or _is_ignored(ignores, prefix + name + os.sep)
                    (listing.ignored if is_left_out else listing.kept).append(name + os.sep)
            elif name == ".git" or (entry.is_symlink() and _is_no_source(entry)):
                listing.ignored.append(name + os.sep)
            elif self._wanted(name):
                is_left_out = name.endswith(SKIPPED_SUFFIXES) or _is_ignored(ignores, prefix + name)
                (listing.ignored if is_left_out else listing.kept).append(name)
        listing.kept.sort()
        listing.ignored.sort()
        return listing

    def _ignores_in(self, prefix: str, has: Callable[[str], bool]) -> tuple[Ignores, ...]:
        """What decides in a folder: git's answer, or else the files whose rules hold there, nearest first."""
        if (ignores := self._ignores.get(prefix)) is None:
            if not has(".git"):
                ignores = self._inherited(prefix)
            else:
                ignores = (answer,) if (answer := ask_git(prefix)) else _read_rules(prefix, ".git/info/exclude")
            if has(".gitignore") and not (ignores and isinstance(ignores[0], GitAnswer)):
                ignores = _read_rules(prefix, ".gitignore") + ignores
            self._ignores[prefix] = ignores
        return ignores

    def _inherited(self, prefix: str) -> tuple[Ignores, ...]:
        parent, name = os.path.split(prefix[:-1])
        if not name:
            return ()
        parent = os.path.join(parent, "")
        ignores = self._ignores_in(parent, lambda entry: os.path.lexists(parent + entry))
        if (listing := self._listings.get(parent)) is not None and name + os.sep not in listing.ignored:
            return ignores
        # A walk enters an ignored folder only when it is named outright, and then the user means its content.
        return () if _is_ignored(ignores, prefix) else ignores


def _is_ignored(ignores: tuple[Ignores, ...], path: str) -> bool:
    for each in ignores:
        if (answer := each.ignores(path)) is not None:
            return answer
    return False


def _read_rules(prefix: str, name: str) -> tuple[Rules, ...]:
    try:
        return (Rules(prefix, read_bytes(prefix + name).decode("utf-8-sig", KEEP_BYTES)),)
    except OSError:
        return ()  # More is checked, and nothing is lost.


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir(follow_symlinks=False)
    except OSError:
        return False


def _is_no_source(entry: os.DirEntry[str]) -> bool:
    """Whether a link leads to a folder, whatever its name, or is the dangling one that Emacs keeps as a lock."""
    return entry.name.startswith(".#") or os.path.isdir(entry.path)
