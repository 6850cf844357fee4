"""One file's view of its project: the scopes of the modules that it needs, loaded on demand."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import Catalog
from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.project.carriers import MAX_TRACED
from flake8_agentcap.project.filter import Filter
from flake8_agentcap.project.leads import EVERYTHING, Leads
from flake8_agentcap.project.project import Project
from flake8_agentcap.project.versions import Pin
from flake8_agentcap.project.words import WORD
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import mutations
from flake8_agentcap.semantic.inference.context import InferenceContext
from flake8_agentcap.semantic.inference.values import ClassValue, Definition
from flake8_agentcap.semantic.scopes import Event, Scope
from flake8_agentcap.settings import Settings

_Question = ParamSpec("_Question")
_Answer = TypeVar("_Answer")

MAX_IMPORTERS = 40
_BUILT_ON = re.compile(r"extends\s++[\w$.]++|class\s++\w++\s*+\([^)]*+|\.\.\.[\w$]++\.(?:spec|fields|shape)")
_MOCKED = re.compile(
    r"""(?:\.(?:mock|doMock|unstable_mockModule)\(|mock\.module\(|sys\.modules\[|patch\()(?:\s|#.*+|//.*+)*+"""
    r"""["'`]([^"'`\n]+)"""
)


class Program:
    """Made afresh for each checked file, so that no answer depends on which files were checked before."""

    def __init__(
        self, project: Project, catalog: Catalog, settings: Settings, module: ir.Module, text_filter: Filter | None
    ) -> None:
        """With no `text_filter`, nothing is filtered."""
        self._filter = text_filter
        self.project, self.catalog, self.settings = project, catalog, settings
        self.top = _scope_of(module)
        self.well_known: dict[str, str] = {}  # what a snippet's undefined names stand for
        self.asked_versions = False
        self.warnings: set[str] = set()
        self.lists_loops = False  # the inventory also wants loops that cannot have a finding
        self.answers: dict[Hashable, Any] = {}  # see `memoized`
        self.graphs: dict[Hashable, Any] = {}  # by the calls that build each
        self._askers: dict[str, set[str]] = {}
        self._subclasses: dict[ir.Class, list[str]] = {}
        self._contexts: dict[Hashable, InferenceContext] = {}
        self._events: dict[tuple[Scope, str], list[Event]] = {}

    @cached_property
    def _mocked(self) -> list[str]:
        text = self.top.module.source.text
        return _MOCKED.findall(text) if "ock" in text or "patch(" in text or "sys.modules" in text else []

    def is_mocked(self, module: str) -> bool:
        """Whether the checked file replaces the module, or something in it, with a stand-in."""
        return any(name == module or name.startswith(f"{module}.") for name in self._mocked)

    def pin(self, package: str, path: str, specifier: str = "") -> Pin | None:
        self.asked_versions = True
        return self.project.versions.pin(self.catalog.language, package, path, specifier)

    def leads(self, path: str) -> Leads:
        if self._filter is None:
            return EVERYTHING
        self.project.note_what_the_filter_read(path)
        return self._filter.leads(path, any_loop=self.lists_loops)

    @cached_property
    def _is_unfiltered(self) -> bool:
        return self.leads(self.top.path) is EVERYTHING

    def may_ask_model(self, call: ir.Call, scope: Scope) -> bool:
        """False where the text shows that the call reaches no model, so that its callee need not be resolved."""
        if self._filter is None or len(scope.module.source.text) > MAX_TRACED or self._is_unfiltered:
            return True
        if scope.path not in self._askers:
            self.project.note_what_the_filter_read(scope.path)
            askers = self._filter.askers
            self._askers[scope.path] = {"", *askers.of(self.top.path).names, *askers.of(scope.path).names}
        names, callee = self._askers[scope.path], call.callee
        is_named = syntax.last_name(callee).removeprefix("#") in names
        if is_named or any(isinstance(item.value, ir.Function) for item in call.items):
            return True
        home = scope.declaring(callee.id) if isinstance(callee, ir.Name) else None
        handed = (syntax.last_name(item.value) for item in call.items)
        return (home is not None and home.outer is not None) or any(name and name in names for name in handed)

    def context(self, assumed: dict[Definition, tuple[ir.Call, Scope]] | None = None) -> InferenceContext:
        """For a new question. Each has its own budget, but those that assume the same callers share their work."""
        key = frozenset(assumed.items()) if assumed else None
        context = self._contexts.get(key)
        if context is None or context.is_exhausted:
            context = self._contexts[key] = InferenceContext(self, assumed)
        context.steps, context.awaited = 0, {}
        return context

    def scope(self, path: str) -> Scope | None:
        """A module's top level; None if it cannot be read."""
        if path == self.top.path:
            return self.top
        try:
            return _scope_of(self.project.module(path))
        except Unreadable:
            return None

    def events(self, scope: Scope, variable: str) -> list[Event]:
        """The variable's events that can change its value."""
        if (scope, variable) not in self._events:
            found = scope.index.events.get(variable, ())
            self._events[scope, variable] = [event for event in found if self._can_change(event)]
        return self._events[scope, variable]

    def _can_change(self, event: Event) -> bool:
        if not isinstance(event.node, ir.Call):
            return True
        name = syntax.last_name(event.node.callee)
        if event.kind == "call":
            return name in mutations.METHODS or name in self.catalog.builder_methods
        return not mutations.LOOKS_ONLY.fullmatch(name) and name not in self.catalog.run_methods

    def users(self, home: Scope, *words: str) -> Iterator[Scope]:
        """The top level of `home`'s module, then of each file that holds one of the words and can reach it."""
        yield home.top
        for path in self.project.importers(home.path, words)[:MAX_IMPORTERS]:
            if (scope := self.scope(path)) is not None:
                yield scope

    def direct_users(self, *words: str) -> list[Scope]:
        """The other files that hold one of the words and name something that the checked file defines.

        If another file builds on such a definition, its users count too.
        """
        project, path = self.project, self.top.path
        defined = [name for name, events in self.top.index.events.items() if not isinstance(events[0].value, ir.Import)]
        paths = project.importers(path, words)
        if "#default" not in defined and "default" not in (self.top.module.exports or ()):
            naming = project.importers(path, defined)
            bases = (base for other in naming for base in _BUILT_ON.findall(project.text(other)))
            if not {word for base in bases for word in _bases(base)}.intersection(defined):
                paths = [other for other in paths if other in naming]
        return [scope for other in paths[:MAX_IMPORTERS] if (scope := self.scope(other)) is not None]

    def is_extended(self, kind: ClassValue) -> bool:
        return bool(self._subclass_texts(kind))

    def may_be_overridden(self, kind: ClassValue, method: str) -> bool:
        headers = (f"def {method}(", f"  {method}(", f"override {method}(", f"async {method}(", f"protected {method}(")
        return any(header in text for text in self._subclass_texts(kind) for header in headers)

    def _subclass_texts(self, kind: ClassValue) -> list[str]:
        """Each file's text from the first class that extends this one."""
        if kind.node not in self._subclasses:
            name, home = kind.node.name, kind.frame.scope
            importers = self.project.importers(home.path, (name,)) if name else []
            texts = [home.module.source.text, *(self.project.text(path) for path in importers)]
            self._subclasses[kind.node] = [
                text[start:]
                for text in texts
                for start in [found.start() for found in _BUILT_ON.finditer(text) if name in _bases(found[0])][:1]
            ]
        return self._subclasses[kind.node]


def memoized(
    work_out: Callable[Concatenate[Program, _Question], _Answer],
) -> Callable[Concatenate[Program, _Question], _Answer]:
    """Once for each program. A search of a module for each of its calls would take time by the square."""

    @wraps(work_out)
    def answer(program: Program, /, *given: _Question.args, **named: _Question.kwargs) -> _Answer:
        key = (work_out, given, *named.items())
        if key not in program.answers:
            program.answers[key] = work_out(program, *given, **named)
        found: _Answer = program.answers[key]
        return found

    return answer


def _bases(header: str) -> list[str]:
    return WORD.findall(header.partition("(")[2] or header)


def _scope_of(module: ir.Module) -> Scope:
    if not isinstance(module.index, Scope):
        module.index = Scope(module.top, module)
    return module.index
