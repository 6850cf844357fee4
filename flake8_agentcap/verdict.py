"""What agentcap concludes, in the same terms for every language."""

from enum import StrEnum
from typing import Literal, NamedTuple


class Verdict(StrEnum):
    SAFE = "safe"
    UNCAPPED = "uncapped"


class Bound(StrEnum):
    """What ends a loop when the model never stops."""

    CAPPED = "capped"
    DEFAULT = "default"
    UNPROVEN = "unproven"
    NONE = "none"

    @property
    def verdict(self) -> Verdict:
        return Verdict.UNCAPPED if self is Bound.NONE else Verdict.SAFE


class Place(NamedTuple):
    """A spot in a user's file. Lines and columns count from 1, in characters; in a notebook, within the cell."""

    path: str  # absolute
    line: int
    column: int
    cell: int | None = None
    width: int = 1  # characters to underline


class Related(NamedTuple):
    """One step of a finding's trail."""

    place: Place
    note: str


class Symbol(NamedTuple):
    """A name that an edit needs, imported from `module` unless the file already has it."""

    module: str
    name: str


class Step(NamedTuple):
    """One level on the way to an option: an argument of a call, or a key of a record."""

    name: str | None  # None for an argument that has no keyword, as in JavaScript
    position: int | None = None
    wrapper: Symbol | None = None  # the class that holds the next step; None for a plain record
    copier: str = "replace"  # how to copy such an object with a change: `dataclasses.replace`, or "model_copy"
    may_be_none: bool = True  # the value that is there now


# What an option holds that a new item joins in a list: one item, a list, or either or nothing. Empty to replace it.
Joins = Literal["", "item", "list", "either"]


class OptionEdit(NamedTuple):
    """Set or remove one option, starting from the IR node of that kind at that position of `Source.text`."""

    kind: str  # "call", "record", or "assign", which has no steps and replaces the assigned value
    line: int
    column: int
    steps: tuple[Step, ...]
    value: str | None  # source text; None removes the option
    helper: Symbol | None = None  # write `helper(value)` instead of `value`
    joins: Joins = ""


class Fix(NamedTuple):
    """A repair within the finding's own file. With no edits, `summary` says why it is left to a person."""

    summary: str
    edits: tuple[OptionEdit, ...] = ()


class Finding(NamedTuple):
    place: Place
    code: str
    message: str
    framework: str  # "" where there is none, as for AGC901
    verdict: Verdict
    subject: str = ""  # the enclosing definitions and the callee: it survives moved lines and reformatting
    related: tuple[Related, ...] = ()
    fix: Fix | None = None
    excess: tuple[tuple[str, float | None], ...] = ()  # by unit, the number that is too high; None for no number
    justification: str | None = None  # for a suppressed finding, its comment's reason; "" if that gives none


class WorkingCap(NamedTuple):
    unit: str | None  # as for `ListedLoop`; None where the source does not show what is counted
    limit: float | None
    origin: str
    option: str

    @property
    def measure(self) -> str:
        """Its unit as `require` names it."""
        return "seconds" if self.unit == "milliseconds" else self.unit or "turns"

    @property
    def size(self) -> float | None:
        """Its limit in that unit."""
        return self.limit / 1000 if self.limit and self.unit == "milliseconds" else self.limit


class Agent(NamedTuple):
    """What a loop runs."""

    name: str  # its own, or else the path to its variable or function
    place: Place  # where it is built
    model: str | None = None


class SumStep(NamedTuple):
    """One line of a worst case's working. The deeper lines that follow it are its parts."""

    depth: int
    calls: int | None
    place: Place
    note: str


class WorstCase(NamedTuple):
    """The most model calls that one start of a loop can make."""

    calls: int | None = None  # None where no number is proven
    detail: str = ""  # why not; or a figure, and on what conditions it holds
    steps: tuple[SumStep, ...] = ()


class ListedLoop(NamedTuple):
    """One row of the inventory."""

    place: Place
    framework: str
    name: str  # the callee, or "while", "cycle" and the like
    bound: Bound
    limit: float | None = None
    unit: str | None = None  # "turns", "usd", "tokens", "seconds" or "milliseconds"
    origin: str | None = None  # "written", "default" or "lock file"
    detail: str = ""  # the option that caps it, or why it is unproven
    caps: tuple[WorkingCap, ...] = ()
    agents: tuple[Agent, ...] = ()
    worst_case: WorstCase = WorstCase()

    @property
    def model(self) -> str | None:
        names = [name for agent in self.agents for name in (agent.model or "").split(", ")]
        return ", ".join(dict.fromkeys(names)) if names and all(names) else None


class ListedTool(NamedTuple):
    """One row of the inventory of dangerous tools."""

    place: Place
    framework: str
    name: str
    powers: tuple[str, ...]  # of "code", "delete", "shell" and "sql"
    guard: str  # the weakest of its powers': "none", "unproven", "limit", "approval" or "sandbox"
    detail: str = ""


class FileReport(NamedTuple):
    """Everything learnt about one file."""

    findings: tuple[Finding, ...] = ()
    loops: tuple[ListedLoop, ...] = ()
    warnings: tuple[str, ...] = ()
    suppressed: tuple[Finding, ...] = ()
    tools: tuple[ListedTool, ...] = ()


class PictureNode(NamedTuple):
    name: str
    guard: str = ""  # what this node does to end its cycle, if anything
    destructive: bool = False
    terminal: bool = False  # the graph's start or end


class PictureEdge(NamedTuple):
    source: str
    target: str
    conditional: bool = False
    guard: str = ""
    unguarded: bool = False  # on a cycle that nothing ends


class GraphPicture(NamedTuple):
    """A graph as `--graph` draws it."""

    place: Place
    nodes: tuple[PictureNode, ...]
    edges: tuple[PictureEdge, ...]
