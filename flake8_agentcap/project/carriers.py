"""Which names of a file may stand for something of a framework's, judged from its text and that of its imports."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from flake8_agentcap.project.outline import Outline
from flake8_agentcap.project.project import MAX_IMPORT_HOPS, Project, module_word
from flake8_agentcap.project.tracer import MAKES, MODEL, NO_TAGS, Tagged, Tags, Tracer
from flake8_agentcap.project.words import WORD, Words

if TYPE_CHECKING:
    from flake8_agentcap.catalog.catalog import Catalog
    from flake8_agentcap.catalog.model import Entry

# A comment in a list of names may hold its closing bracket.
_BRACED = r"\{(?:[^}/]{1,2000}+|//.*+|/\*(?:[^*]++|\*(?!/))*+|/){0,200}+"
_IMPORT_LIST = re.compile(rf"import\b[^\n({{]*+(?:{_BRACED}|\((?:[^)#]++|#.*+)*+|(?:(?<=\\)\n[^\n]*+)*+)")
_DESTRUCTURED = [re.compile(rf"{keyword}\s*+{_BRACED}") for keyword in ("const", "let", "var")]
_EXPORT_LIST = re.compile(rf"export\s*+(?:type\s*+)?{_BRACED}")
_DEFAULT_NAMES = [
    re.compile(r"""import\s++(?:\*\s*+as\s++|type\s++)?([\w$]++)[^"'\n]{0,200}+["']([^"'\n]*+)"""),
    re.compile(r"""default\s*+(?:as\s|:)\s*+([\w$]++)[^"']{0,500}+["']([^"'\n]*+)"""),
    re.compile(r"""(?:const|let|var)\s++([\w$]++)\s*+=[\s(]*+(?:require|await import)\(\s*+["']?([^"'\n]*+)"""),
]
_PASSES_ALL = ("import *", "export *", "...require(", "exports = require(")
_LOADS_LATE = ("import(", "import_module(", "__import__(")
_TAKES_ANY = (*_PASSES_ALL, *_LOADS_LATE, "require(", "createRequire")


class Carried(NamedTuple):
    exported: Tagged
    names: Tagged  # those that the file itself mentions
    calls: frozenset[str]  # the last names of callees that may be something in the catalog, or run it
    aliases: frozenset[str]  # those of them that are the file's own
    model_statements: frozenset[int]  # where each top-level statement that may call a model starts


NOTHING = Carried({}, {}, frozenset(), frozenset(), frozenset())
UNTRACED = NOTHING._replace(exported={})  # told apart by identity: it may hold anything
MAX_TRACED = 2_000_000  # characters
_KEPT_FILES = 300  # an outline and a set of words each take more memory than the text


class Carriers:
    def __init__(self, project: Project, catalog: Callable[[], Catalog]) -> None:
        self._project, self._catalog = project, catalog
        self._found: dict[tuple[str, int], Carried] = {}
        self._by_offers: dict[tuple[str, tuple[int, ...]], Carried] = {}
        self._traced: dict[tuple[str, frozenset[tuple[str, Tags]]], Carried] = {}
        self.outline = lru_cache(_KEPT_FILES)(self._outline)
        self.words = lru_cache(_KEPT_FILES)(lambda path: Words(project.text(path)))
        self._listed = cache(self._listed_words)
        self._seeds = cache(self._seeds_of)

    def of(self, path: str, hops: int = MAX_IMPORT_HOPS) -> Carried:
        if (found := self._found.get((path, hops))) is None:
            project = self._project
            others = project.imported_files(path) if hops else ()
            offers = {other: tagged for other in others if (tagged := self.of(other, hops - 1).exported)}
            if not offers and not project.imports(path).frameworks:
                found = NOTHING
            elif (found := self._by_offers.get(key := (path, tuple(map(id, offers.values()))))) is None:
                found = self._by_offers[key] = self._find(path, offers)
            self._found[path, hops] = found
        return found

    def _outline(self, path: str) -> Outline:
        return Outline(self._project.front_end.flattened(self._project.text(path)))

    def _find(self, path: str, offers: dict[str, Tagged]) -> Carried:
        text = self._project.text(path)
        if len(text) > MAX_TRACED:
            return UNTRACED
        frameworks = self._project.imports(path).frameworks
        incoming: dict[str, Tags] = {}
        for name, tags in (pair for framework in frameworks for pair in self._seeds(framework).items()):
            incoming[name] = incoming.get(name, NO_TAGS) | tags
        passed = dict(incoming) if any(mark in text for mark in _LOADS_LATE) else {}
        for other, tagged in offers.items():
            for name, tags in tagged.items():
                for word in _default_names(text, other) if name == "default" else (name,):
                    incoming[word] = incoming.get(word, NO_TAGS) | tags
        if any(mark in text for mark in _PASSES_ALL):
            passed = dict(incoming)
        key = (path, frozenset((name, incoming[name]) for name in self.words(path).among(incoming)))
        if not key[1] and not frameworks:
            found = NOTHING
        elif (found := self._traced.get(key, NOTHING)) is NOTHING:
            found = self._traced[key] = self._trace(path, key[1])
        return found._replace(exported={**passed, **found.exported}) if passed else found

    def _trace(self, path: str, incoming: frozenset[tuple[str, Tags]]) -> Carried:
        text, catalog = self._project.text(path), self._catalog()
        listed = self._listed(path)
        frameworks = self._project.imports(path).frameworks
        taken = [(name, tags) for name, tags in sorted(incoming) if listed is None or name in listed]
        dotted = [(name, tags) for name, tags in sorted(incoming - set(taken)) if f".{name}" in text]
        if not taken and not dotted and not frameworks:
            return NOTHING
        tracer = Tracer(self.outline(path), catalog.run_methods)
        for name, tags in taken:
            tracer.tag(name, tags)
        for name, tags in dotted:
            tracer.tag_member(name, tags)
        for mark in (mark for name in sorted(frameworks) for mark in catalog.model_marks_of(name)):
            tracer.mark_model(mark, text)
        tracer.settle()
        exported = self._exported(text, tracer, {name for name, _ in taken})
        return Carried(
            exported, tracer.names, frozenset(tracer.calls), frozenset(tracer.aliases), tracer.model_statements()
        )

    def _exported(self, text: str, tracer: Tracer, imported: set[str]) -> Tagged:
        """Only in Python is an imported name also an export."""
        names = tracer.bound | imported
        if self._project.front_end.language != "python" and "exports" not in text:
            listed = {word for clause in _EXPORT_LIST.findall(text) for word in WORD.findall(clause)}
            names = (names & listed) | (tracer.bound - tracer.renamed_imports)
        return {name: tags for name, tags in tracer.names.items() if name in names}

    def _listed_words(self, path: str) -> frozenset[str] | None:
        """The names that the file's imports list; None where it can get hold of any."""
        text = self._project.text(path)
        if any(mark in text for mark in _TAKES_ANY):
            return None
        is_python = self._project.front_end.language == "python"
        patterns = [_IMPORT_LIST] if is_python else [_IMPORT_LIST, _EXPORT_LIST, *_DESTRUCTURED]
        return frozenset(WORD.findall(" ".join(found for pattern in patterns for found in pattern.findall(text))))

    def _seeds_of(self, framework: str) -> Tagged:
        catalog = self._catalog()
        entries = [entry for entry in catalog.all_entries if entry.framework.name == framework]
        idle = {name for entry in entries if not _matters_at_run(entry) for name in entry.runs}
        idle -= {name for entry in entries if _matters_at_run(entry) for name in entry.runs}
        found: dict[str, Tags] = {}
        for word in catalog.words_of(framework):
            own = () if word.makes else word.methods[:1]  # the method that is itself in the catalog
            methods = [*own, *(name for name in word.methods if name not in idle)]
            tags = frozenset([*methods, *([MAKES] if word.makes else []), *([MODEL] if word.asks_model else [])])
            found[word.name] = found.get(word.name, NO_TAGS) | tags
        return found


def _matters_at_run(entry: Entry) -> bool:
    """Whether a call that runs it can hold a finding, or give it tools or approvals."""
    tested = (test.option for test in entry.approves_all if test.option is not None)
    options = (*entry.tools, *entry.approves_named, *entry.hooks, *tested)
    return entry.at != "call" or any(option.role == "run" for option in options)


def _default_names(text: str, module: str) -> Iterator[str]:
    """What the text may call the module's own value."""
    stem = module_word(module)
    imports = [pair for pattern in _DEFAULT_NAMES for pair in pattern.findall(text)]
    names = [name for name, specifier in imports if stem in specifier]
    yield "default"
    yield from names or (name for name, specifier in imports if stem not in text)
