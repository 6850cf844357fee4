"""From the paths on the command line to the files to check."""

import os
import stat
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress

from flake8_agentcap.cli import console
from flake8_agentcap.cli.checker import Checker, unreadable
from flake8_agentcap.cli.documents import is_source, source_name
from flake8_agentcap.cli.errors import CommandError
from flake8_agentcap.project.files import SKIPPED_FOLDERS, SKIPPED_SUFFIXES, Listing
from flake8_agentcap.project.roots import project_root
from flake8_agentcap.settings import FILE_NAMES, suggestion
from flake8_agentcap.verdict import FileReport


class Targets:
    """What one scan covers. Paths are absolute."""

    def __init__(self, checker: Checker) -> None:
        self.named: list[str] = []
        self.folders: list[str] = []
        self.files: list[str] = []
        self.unopened: dict[str, FileReport] = {}
        self._checker = checker
        self._seen: set[str] = set()

    def coverage(self) -> Callable[[str], bool]:
        """A test of whether a path, with no link among its folders, was checked or is under a named folder."""
        files = {os.path.join(os.path.realpath(folder), name) for folder, name in map(os.path.split, self.named)}
        folders = tuple(os.path.join(os.path.realpath(folder), "") for folder in self.folders)
        return lambda path: path in files or path.startswith(folders)

    def add_file(self, path: str) -> None:
        self.named.append(path)
        self._add(path, os.path.realpath(path))

    def add_folder(self, folder: str) -> None:
        self._checker.settings_in(folder)  # Bad settings are an error even where there is no file.
        self.named.append(folder)
        self.folders.append(folder)
        real, start = os.path.join(os.path.realpath(folder), ""), len(os.path.join(folder, ""))
        for path in self._checker.walker.walk(folder, self.add_unopened, self._exclusion_in):
            if is_source(path):
                self._add(path, real + path[start:])

    def add_unopened(self, path: str, error: OSError) -> None:
        self.unopened[path] = unreadable(path, error.strerror or str(error))

    def _add(self, path: str, real: str) -> None:
        if path not in self._seen and real not in self._seen:
            self._seen.update((path, real))
            self.files.append(path)

    def _exclusion_in(self, listing: Listing) -> Callable[[str], bool] | None:
        may_have_own = any(name in listing.kept or name in listing.ignored for name in FILE_NAMES)
        settings = self._checker.settings_in(os.path.dirname(listing.prefix), may_have_own)
        return settings.excludes if settings.exclude else None


def discover(checker: Checker, options: Namespace) -> Targets:
    named = [(word, "") for word in options.paths]
    named += [(word, "folder") for word in options.dir or ()] + [(word, "file") for word in options.file or ()]
    targets = Targets(checker)
    foreign = []
    for word, wanted in named or [(".", "")]:
        path = os.path.abspath(word)
        try:
            kind = "folder" if stat.S_ISDIR(os.stat(word).st_mode) else "file"
        except (FileNotFoundError, NotADirectoryError):
            raise missing(word) from None
        except OSError as error:
            targets.named.append(path)
            targets.add_unopened(path, error)
            continue
        if wanted not in ("", kind):
            raise CommandError(f"{word} is a {kind}, not a {wanted}")
        if options.force_exclude and is_left_out(checker, path):
            continue
        if kind == "folder":
            targets.add_folder(path)
        elif source_name(path) is not None:
            targets.add_file(path)
        else:
            foreign.append(word)
    if foreign and len(foreign) == len(named) and not options.force_exclude:
        raise not_source(foreign[0])
    for word in foreign:
        console.warn(f"{not_source(word)}, so it is skipped")
    return targets


def is_left_out(checker: Checker, path: str) -> bool:
    """Whether `exclude` or the built-in list would keep a scan of its project from the path."""
    folder = project_root(path, os.getcwd())
    for name in os.path.relpath(path, folder).split(os.sep):
        step = os.path.join(folder, name)
        if name in SKIPPED_FOLDERS or name.endswith(SKIPPED_SUFFIXES) or checker.settings_in(folder).excludes(step):
            return True
        folder = step
    return False


def missing(word: str) -> CommandError:
    folder, name = os.path.split(word.rstrip("/"))
    hint = ""
    with suppress(OSError, ValueError):
        hint = suggestion(name, (other for other in os.listdir(folder or ".") if other != name))
    return CommandError(f"no such file or folder: {word or repr(word)}" + (f"; {hint}" if hint.endswith("?") else ""))


def not_source(word: str) -> CommandError:
    return CommandError(f"{word} is not a Python, JavaScript or TypeScript file")
