"""Which of the project's files an import names, without knowing how the program is started."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from functools import cache, cached_property

from flake8_agentcap.frontend import FileTree
from flake8_agentcap.python.reading import is_notebook
from flake8_agentcap.python.search_path import additions

# How much of a folder is looked through for a Python file before it is taken to hold none.
MAX_NAMESPACE_FOLDERS = 200
_MANIFESTS = ("pyproject.toml", "requirements.txt", "setup.py")
# A main guard, a shebang, or work that is done on import: an open loop, or reading the command line.
_SIGNS_OF_A_SCRIPT = re.compile(
    r"""__name__\s*==\s*["']__main__["']|["']__main__["']\s*==\s*__name__|\A#!|^while .*:|^\w.*\.parse_args\(""", re.M
)


class PythonResolver:
    def __init__(self, tree: FileTree) -> None:
        self._tree = tree
        self._resolved: dict[tuple[str, str], str | None] = {}
        # Most answers hold for a whole folder, so the steps are remembered too.
        self._search_path = cache(self._list_search_path)
        self._folder_of = cache(os.path.dirname)
        self._holders = cache(self._list_holders)
        self._has = cache(self._has_entry)
        self._holds_python = cache(_holds_python)
        self._is_script = cache(self._looks_like_script)
        self._providers = cache(self._list_providers)
        self._additions = cache(lambda path: additions(path, tree.source(path)) if path.endswith(".py") else [])

    def resolve(self, module: str, importer: str) -> str | None:
        key = (module, importer)
        if key not in self._resolved:
            find = self._relative if module.startswith(".") else self._absolute
            found = find(module, importer)
            self._resolved[key] = None if found == importer else found
        return self._resolved[key]

    def resolve_data(self, module: str, importer: str) -> str | None:
        return None

    def aliases(self) -> list[tuple[str, str]]:
        return []

    def unaliased(self, module: str, importer: str) -> str:
        return module

    def warnings(self, importer: str) -> list[str]:
        return []

    def _relative(self, module: str, importer: str) -> str | None:
        name = module.lstrip(".")
        folder = importer
        for _ in range(len(module) - len(name)):
            folder = os.path.dirname(folder)
        if not name:
            return self._initialiser(folder) or folder
        parts = name.split(".")
        return self._file(folder, parts) or self._namespace(folder, parts)

    def _absolute(self, module: str, importer: str) -> str | None:
        first = module.partition(".")[0]
        if first in sys.stdlib_module_names:
            return None
        plain, packages = self._holders(self._folder_of(importer), first)
        for added in self._additions(importer):
            if first not in added.too_late_for and self._has(added.folder, first):
                plain = (added.folder, *plain) if added.is_first else self._appended(plain, added.folder, importer)
        if not (plain or packages or self._providers(first)):
            return None
        parts = module.split(".")
        if not all(map(str.isidentifier, parts)):
            return None
        found = self._first(plain, parts, importer) or self._first(self._providers(first), parts, importer)
        if found is None and (found := self._first(packages, parts, importer)) is not None:
            # A package's own folder is on `sys.path` only for a file that is run, or where it is the project's root.
            return found if self._is_script(importer) or self._folder_of(importer) == self._tree.root else None
        return found

    def _appended(self, roots: tuple[str, ...], added: str, importer: str) -> tuple[str, ...]:
        """Only the importer's own folder is sure to come before it; the others are guesses."""
        own = tuple(root for root in roots if root == self._folder_of(importer))
        return (*own, added, *roots)

    def _list_holders(self, folder: str, name: str) -> list[tuple[str, ...]]:
        """The search path, without the folders that have nothing of this name."""
        return [tuple(root for root in roots if self._has(root, name)) for roots in self._search_path(folder)]

    def _has_entry(self, root: str, name: str) -> bool:
        path = os.path.join(root, name)
        return self._tree.is_folder(path) or self._tree.is_file(f"{path}.py")

    def _first(self, roots: tuple[str, ...], parts: list[str], importer: str) -> str | None:
        """As in Python, a module or a regular package anywhere on the path wins over a namespace folder."""
        for root in roots:
            if (found := self._file(root, parts)) not in (None, importer):
                return found
        return next(filter(None, (self._namespace(root, parts) for root in roots)), None)

    def _file(self, root: str, parts: list[str]) -> str | None:
        path = _below(root, parts)
        package = self._initialiser(path) if self._tree.is_folder(path) else None
        return package or (f"{path}.py" if self._tree.is_file(f"{path}.py") else None)

    def _namespace(self, root: str, parts: list[str]) -> str | None:
        path = _below(root, parts)
        is_namespace = self._tree.is_folder(path) and self._initialiser(path) is None
        return path if is_namespace and self._holds_python(path) else None

    def _initialiser(self, folder: str) -> str | None:
        path = os.path.join(folder, "__init__.py")
        return path if self._tree.is_file(path) else None

    def _list_search_path(self, folder: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The folders that may be on `sys.path` for a file in `folder`, and the packages around it; nearest first."""
        above = list(self._upwards(folder))
        packages = [path for path in above if self._initialiser(path) is not None]
        plain = [path for path in above if path not in packages]
        sources = [os.path.join(path, "src") for path in plain]
        plain += [path for path in sources if self._tree.is_folder(path)]
        # A stray `__init__.py` does not make a project's own folder a package.
        plain += [path for path in packages if any(self._tree.is_file(os.path.join(path, one)) for one in _MANIFESTS)]
        return tuple(dict.fromkeys(plain)), tuple(packages)

    def _upwards(self, folder: str) -> Iterator[str]:
        """Up to the tree's root, and on while that is a package, whose own name is found in the folder above."""
        inside = os.path.join(self._tree.root, "")
        yield folder
        while (folder.startswith(inside) or self._initialiser(folder)) and folder != os.path.dirname(folder):
            folder = os.path.dirname(folder)
            yield folder

    def _list_providers(self, name: str) -> tuple[str, ...]:
        """The other projects' folders that hold a package or module of this name, as an installed one would."""
        return tuple(root for root in self._project_folders if self._is_installed_from(root, name))

    def _is_installed_from(self, root: str, name: str) -> bool:
        # A loose `agents.py` or `agents/` in one sample must not hide the real package from every other sample.
        if os.path.basename(root) == "src" and self._initialiser(root) is None:
            return self._tree.is_folder(os.path.join(root, name)) and self._declares(os.path.dirname(root), name)
        return self._file(root, [name]) is not None and self._declares(root, name)

    def _declares(self, project: str, name: str) -> bool:
        """Whether the project's manifest names the package, as its own name or as what it ships."""
        manifest = self._tree.manifest(os.path.join(project, "pyproject.toml")) or ""
        spelling = re.escape(name).replace("_", "[-_.]")
        keys = "name|packages|include|py-modules|module-name"
        pattern = rf"""\b(?:{keys})\s*=\s*(?:\[[^\]]*?)?["'](?:src/)?{spelling}(?:\.?\*|\.py)?["']"""
        return re.search(pattern, manifest, re.IGNORECASE) is not None

    @cached_property
    def _project_folders(self) -> list[str]:
        projects = sorted(map(os.path.dirname, self._tree.manifests("pyproject.toml")))
        return [folder for project in projects for folder in (project, os.path.join(project, "src"))]

    def _looks_like_script(self, path: str) -> bool:
        if is_notebook(path) or os.path.basename(path) == "__main__.py":
            return True
        return _SIGNS_OF_A_SCRIPT.search(self._tree.source(path)) is not None


def _below(root: str, parts: list[str]) -> str:
    """As `os.path.join`, which is several times slower."""
    return os.sep.join((root.rstrip(os.sep), *parts))


def _holds_python(folder: str) -> bool:
    for count, (_, folders, files) in enumerate(os.walk(folder)):
        if any(name.endswith(".py") for name in files):
            return True
        if count >= MAX_NAMESPACE_FOLDERS:
            break
        folders[:] = sorted(name for name in folders if name.isidentifier() and name != "node_modules")
    return False
