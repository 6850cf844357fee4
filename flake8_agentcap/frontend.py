"""What the engine needs from a language."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple, Protocol

from flake8_agentcap.source import KEEP_BYTES

if TYPE_CHECKING:
    import re

    from flake8_agentcap.ir import Module, Source
    from flake8_agentcap.verdict import OptionEdit


class Unreadable(Exception):
    """A file cannot be decoded or parsed, or is past a limit. The position is as the user counts it, from 1."""

    def __init__(self, cause: str, line: int = 1, column: int = 1, cell: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.line, self.column, self.cell = cause, line, column, cell


def decoded_as(codec: str, data: bytes) -> tuple[str, str]:
    """The answer of `FrontEnd.decode`."""
    try:
        return data.decode(codec, "strict" if codec.startswith(("utf-16", "utf-32")) else KEEP_BYTES), codec
    except UnicodeError:
        raise Unreadable(f"it is not valid {codec}") from None


class Uneditable(Exception):
    """An edit cannot be made safely; the message says why."""

    def __init__(self, reason: str, reasons: Mapping[OptionEdit, str] | None = None) -> None:
        super().__init__(reason)
        self.reasons = reasons or {}  # of each edit that failed, where that is known


class TextEdit(NamedTuple):
    """Replace a span of `Source.text`. Each end is a line from 1 and a column from 0."""

    start: tuple[int, int]
    end: tuple[int, int]
    text: str


Span = tuple[tuple[int, int], tuple[int, int]]  # its start and end, as in `TextEdit`


class Comment(NamedTuple):
    start: tuple[int, int]
    text: str
    below: tuple[Span, ...]  # the statement, argument or entry that follows it, without the bodies of its blocks


COUNTERS = frozenset({"range", "count", "cycle", "repeat"})  # a loop over one of these counts its iterations
# Functions that call one of their arguments with those after it, and its position.
HANDED_AT = {"to_thread": 0, "run_in_threadpool": 0, "submit": 0, "run_in_executor": 1}
PROGRESS_BARS = frozenset({"tqdm", "track"})
# The methods that change the size of a collection.
GROWS = frozenset(
    {"append", "push", "extend", "add", "insert", "unshift", "appendleft", "extendleft", "put", "put_nowait"}
)
SHRINKS = frozenset({"pop", "shift", "popleft", "remove", "splice", "discard", "delete", "popitem", "clear"})


class Usage(Enum):
    """What a file may do with a name. Most searches are for one of these, which spares lowering most files."""

    CALLS = "!"
    HOLDS = "&"  # imports it, or reads it as a member without calling it
    READS = "."  # as a member
    CHANGES = "="  # as a member: stores into it, or makes it grow or shrink
    DEFINES = "("  # as a method, or as a record's function
    COMPUTES = "@"  # as a property
    EXTENDS = "<"

    def of(self, names: Iterable[str]) -> str:
        """For `Outline.usages`. The name "" stands for any."""
        return "".join(f" {self.value}{name} " for name in names)


class Outline(NamedTuple):
    """What the index needs of a file. It depends on the file's content alone."""

    modules: tuple[str, ...] = ()  # all that it may import
    stars: tuple[str, ...] = ()  # those all of whose names it takes in
    names: frozenset[str] | None = None  # in its code, as against its comments and prose; None for any
    has_loop: bool = True  # with a test, or over one of `COUNTERS` or a list that grows
    may_recur: bool = True  # one of its functions may lead back to itself, otherwise than by an import cycle
    calls_unknown: bool = True  # it calls something that it is handed, and that may be anywhere in the project
    declares_fields: bool = True  # as the state of a graph does
    is_readable: bool = True
    usages: str | None = None  # None for any. A text is far smaller than a set, and as quick for so few.

    def has(self, usage: Usage, name: str) -> bool:
        return self.usages is None or usage.of([name]) in self.usages or usage.of([""]) in self.usages


class FileTree(Protocol):
    """The project's files, as import resolution sees them. Paths are absolute and normalised; answers are cached."""

    root: str

    def is_file(self, path: str) -> bool: ...

    def is_folder(self, path: str) -> bool: ...

    def manifest(self, path: str) -> str | None:
        """The text of a settings or package file; None where it is missing or cannot be read."""

    def source(self, path: str) -> str:
        """The importer's own text as it is saved; empty where it cannot be read. It is not remembered."""

    def manifests(self, name: str) -> Sequence[str]:
        """Every manifest of that name in the project. The first call walks the whole tree."""


class Resolver(Protocol):
    def resolve(self, module: str, importer: str) -> str | None:
        """The project's file that `Import.module` names, or the folder of a namespace package; else None."""

    def resolve_data(self, module: str, importer: str) -> str | None:
        """The project's file other than source that an import names, such as `./limits.json`; else None."""

    def aliases(self) -> Iterable[tuple[str, str]]:
        """Each name that the project's manifests give to a published module, and that module."""

    def unaliased(self, module: str, importer: str) -> str:
        """The name that an outside module is published under, where the project gives it another."""

    def warnings(self, importer: str) -> Sequence[str]:
        """A line for each damaged file of settings met so far. Those that decide the file's imports are read now."""


class FrontEnd(Protocol):
    """Importing a front end is cheap: its parser loads on the first `parse` or `edit`."""

    language: str  # "python" or "javascript"
    suffixes: tuple[str, ...]

    def decode(self, data: bytes) -> tuple[str, str]:
        """A file's text, with any BOM as U+FEFF, and the codec by which `source.KEEP_BYTES` gives the bytes back."""

    def source(self, path: str, text: str) -> Source:
        """The code in a file's text or an editor's buffer."""

    def salvaged(self, source: Source) -> Source | None:
        """For code that `parse` rejects: as much of it as can be read."""

    def outline(self, source: Source) -> Outline | None:
        """None where only `parse` can tell."""

    def comments(self, source: Source, wanted: re.Pattern[str]) -> list[Comment]:
        """Those in which the pattern is found."""

    def resolver(self, tree: FileTree) -> Resolver: ...

    def parse(self, source: Source) -> Module: ...

    def edit(self, source: Source, edits: Sequence[OptionEdit]) -> list[TextEdit]:
        """The changes to the text that make the edits, with the imports that they need."""
