"""One project in one language: its sources and their modules."""

from __future__ import annotations

import os
import re
from collections import deque
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from flake8_agentcap.frontend import FrontEnd, Resolver, Unreadable
from flake8_agentcap.project import files
from flake8_agentcap.project.tree import Tree

if TYPE_CHECKING:
    from flake8_agentcap.catalog.triggers import Triggers
    from flake8_agentcap.ir import Module, Source
    from flake8_agentcap.project.dependencies import Dependencies
    from flake8_agentcap.project.versions import Versions

_KEPT_MODULES = 150
# A module lives for as long as some answer refers to it, or it is among the latest. Nested projects share theirs.
_modules: WeakValueDictionary[Source, Module] = WeakValueDictionary()
_TEST_PATH = re.compile(
    r"(?:^|[/\\])(?:tests?|__tests__|__mocks__|e2e)[/\\]|[/\\](?:test_[^/\\]*|conftest\.py)$|[._](?:test|spec)\.\w+$"
)
_PACKAGE_NAME = re.compile(r"""^\s*"?name"?\s*[=:]\s*["']([^"']+)""", re.MULTILINE)


def module_word(path: str) -> str:
    """The last name in an import of the file."""
    folder, name = os.path.split(path)
    return os.path.basename(folder) if name.startswith(("index.", "__init__.")) else name.partition(".")[0]


def is_test(path: str, root: str) -> bool:
    return _TEST_PATH.search(path.removeprefix(root)) is not None


class Project:
    def __init__(
        self, root: str, front_end: FrontEnd, triggers: Triggers, walker: files.Walker, dependencies: Dependencies
    ) -> None:
        self.front_end, self.triggers, self.dependencies = front_end, triggers, dependencies
        self.tree = Tree(root, front_end.suffixes, walker)
        self.buffers: set[str] = set()  # the files whose text is an editor's
        self._sources: dict[str, Source | Unreadable] = {}
        self._failures: dict[str, Unreadable] = {}
        self._latest: deque[Module] = deque(maxlen=_KEPT_MODULES)

    @cached_property
    def versions(self) -> Versions:
        from flake8_agentcap.project.versions import Versions

        return Versions(self.tree)

    @cached_property
    def _resolver(self) -> Resolver:
        return self.front_end.resolver(self.tree)

    def differs(self, source: Source) -> bool:
        return source != self._loaded(source.path)

    def replace(self, path: str, buffer: Source | None) -> None:
        """Uses an editor's buffer instead of the file; or with None, the file as it is saved now."""
        self._failures.pop(path, None)
        self._sources.pop(path, None)
        if buffer is not None:
            self._sources[path] = buffer
            self.buffers.add(path)
        else:
            self.buffers.discard(path)
            for stale in ("_resolver", "versions"):  # both read parts of saved sources
                vars(self).pop(stale, None)

    def source(self, path: str) -> Source:
        self.dependencies.note(path)
        if isinstance(found := self._loaded(path), Unreadable):
            raise found
        return found

    def text(self, path: str) -> str | None:
        """For the index, which notes the words that it looks for instead. None for a file that cannot be read."""
        return None if isinstance(found := self._loaded(path), Unreadable) else found.text

    def _loaded(self, path: str) -> Source | Unreadable:
        if path not in self._sources:
            try:
                data = self.tree.content(path)
                self._sources[path] = self.front_end.source(path, self.front_end.decode(data)[0])
            except OSError as error:
                self._sources[path] = Unreadable(error.strerror or str(error))
            except Unreadable as error:
                self._sources[path] = error
        return self._sources[path]

    def module(self, path: str) -> Module:
        source = self.source(path)
        if path in self._failures:
            raise self._failures[path]
        if (module := _modules.get(source)) is None:
            try:
                module = _modules[source] = self.front_end.parse(source)
            except Unreadable as error:
                self._failures[path] = error
                raise
            self._latest.append(module)
        return module

    def resolve(self, module: str, importer: str) -> str | None:
        self.dependencies.note(importer)  # it may add to the search path
        path = self._resolver.resolve(module, importer)
        return None if path and self.triggers.owners(module) and self._is_a_framework_itself(path) else path

    def resolve_data(self, module: str, importer: str) -> str | None:
        return self._resolver.resolve_data(module, importer)

    @cached_property
    def aliases(self) -> list[tuple[str, str]]:
        """The frameworks that the project imports under other names, each with such a name."""
        renamed = ((alias, module) for alias, module in self._resolver.aliases() if alias != module)
        return [(owner, alias) for alias, module in renamed for owner in self.triggers.owners(module)]

    def unaliased(self, module: str, importer: str) -> str:
        """The published name of an outside module. A fork that takes a framework's name counts as that framework."""
        published = self._resolver.unaliased(module, importer)
        return published if self.triggers.owners(published) or not self.triggers.owners(module) else module

    def _is_a_framework_itself(self, path: str) -> bool:
        """In a framework's own repository, its examples import it from the tree."""
        for folder in self.versions.upwards(os.path.dirname(path)):
            for name in ("pyproject.toml", "package.json"):
                if found := _PACKAGE_NAME.search(self.tree.manifest(os.path.join(folder, name)) or ""):
                    return found[1] in self.triggers.packages
        return False

    def is_test(self, path: str) -> bool:
        return is_test(path, self.tree.root)
