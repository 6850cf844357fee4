"""One language's frameworks, indexed by the names through which code reaches them."""

import builtins
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import TypeVar

from flake8_agentcap.catalog import loader, model, patterns, triggers
from flake8_agentcap.catalog.patterns import Table

D = TypeVar("D", bound=model.Described)

_load_built_in = cache(loader.load)

_NODE_MODULES = frozenset({"fs", "os", "path", "child_process", "util", "url", "process", "crypto", "events"})


class Catalog:
    def __init__(self, language: str, extensions: Sequence[str] = ()) -> None:
        own = [framework for framework in map(loader.load, extensions) if framework.language == language]
        self.language = language
        self.own_frameworks = frozenset(framework.name for framework in own)
        self.frameworks = found = [*own, *map(_load_built_in, triggers.built_in(language))]
        self.triggers = triggers.triggers_for(language, extensions)
        self.all_entries = entries = [entry for framework in found for entry in framework.entry]
        self.entries = _table(entries)
        self.limiters = _table(item for framework in found for item in framework.limiter)
        self.tools = _table(item for framework in found for item in framework.tool)
        self.unsafe = _table(item for framework in found for item in framework.unsafe)
        self.retries = _table(item for framework in found for item in framework.retry)
        self.repeats = _table(item for framework in found for item in framework.repeat)
        self.registries = _table(item for framework in found for item in framework.registry)
        models = [item for framework in found for item in framework.model]
        self.models = _table(models)
        self.model_endings = _endings(models)
        self.entry_endings = _endings(entries)
        actions = [item for framework in found for item in framework.action]
        self.actions = _table(actions)
        self.action_methods = Table((item.methods, item) for item in actions)
        self.roles: Table[model.Does] = Table(row for framework in found for row in _roles(framework))
        self.traits = Table((role.calls, role.traits) for framework in found for role in framework.role if role.traits)
        self.hooks = Table((framework.hooks, framework) for framework in found)
        self.builder_methods = frozenset(name for entry in entries for name in (*entry.chain, *entry.setters))
        self.inner_members = frozenset(name for entry in entries for name in entry.within)
        self.run_methods = frozenset(name for entry in entries for name in entry.runs)
        self.own_modules = triggers.Triggers({"name": item.name, "modules": item.modules} for item in own)

    def own_name(self, path: str) -> str | None:
        """The name under which a user's catalog describes this file, whose path is relative to the project."""
        folders = os.path.splitext(path)[0].split(os.sep)
        parts = folders[:-1] if folders[-1] in ("__init__", "index") else folders
        separator = "." if self.language == "python" else "/"
        endings = (separator.join(parts[start:]) for start in reversed(range(len(parts))))
        return next((name for name in endings if self.own_modules.owners(name)), None)

    def is_standard(self, name: str) -> bool:
        """Whether an outside name is the language's own."""
        first = re.split(r"[./(]", name)[0]
        return first == "global" or first in (sys.stdlib_module_names if self.language == "python" else _NODE_MODULES)

    def is_framework(self, name: str) -> bool:
        return bool(self.triggers.owners(name))

    def is_run(self, name: str | None) -> bool:
        """Whether a call of that last name may run an agent or ask a model, as against building something."""
        entries = (entry for entry in self.entries.named(name or "") if not entry.runs)
        return name in self.run_methods or self.models.has_last_name(name or "") or any(entries)

    def describes(self, name: str) -> bool:
        """Whether calling this makes or runs something in the catalog."""
        if any(table.find(name) for table in (self.entries, self.tools, self.unsafe, self.models)):
            return True
        owner, _, method = name.rpartition(".")
        return method in self.run_methods and owner.endswith(")") and bool(self.entries.find(owner.partition("(")[0]))

    def names(self, name: str) -> bool:
        """Whether the catalog describes this name, or it may be a class of a framework's."""
        tables = (self.entries, self.limiters, self.tools, self.unsafe)
        if any(table.find(name) for table in tables):
            return True
        last = patterns.last_name(name)
        is_taken = hasattr(builtins, last) or self.limiters.has_last_name(last)
        return last[:1].isupper() and not is_taken and self.is_framework(name)

    def snippet_names(self) -> dict[str, str]:
        forms = (form for item in self.frameworks for name in item.snippets for form in patterns.expanded(name))
        pairs = (form.rpartition("=") for form in forms)
        return {short or patterns.last_name(name): name for short, _, name in pairs}


def _roles(framework: model.Framework) -> Iterator[tuple[model.Names, model.Does]]:
    yield from ((function.calls, "asks") for function in framework.approval)
    yield from ((function.calls, "stops") for function in framework.guard)
    yield from ((function.calls, "isolates") for function in framework.sandbox)
    yield from ((role.calls, role.does) for role in framework.role)


def _table(items: Iterable[D]) -> Table[D]:
    return Table(((item.calls, item) for item in items), lambda item: item.besides)


def _endings(items: Iterable[D]) -> Table[D]:
    return Table(([f"*...{ending}" for ending in item.endings], item) for item in items)


@cache
def _vocabulary() -> dict[str, list[str]]:
    return triggers.read_toml(os.path.join(triggers.FOLDER, "vocabulary.toml"))


@cache
def vocabulary(kind: str) -> re.Pattern[str]:
    """The usual names for something, as a pattern over a name that `plain` has been applied to."""
    return re.compile("|".join(_vocabulary()[kind]))


def plain(name: str) -> str:
    return name.replace("_", "").replace("-", "").lower()


@lru_cache(maxsize=50_000)
def name_suggests(kind: str, name: str) -> bool:
    return vocabulary(kind).fullmatch(plain(name)) is not None
