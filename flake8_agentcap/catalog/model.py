"""The tables of a catalog file. A class's `PUBLIC` keys are described in docs/catalog.md; the rest may change."""

import re
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta, Struct

Names = tuple[str, ...]
Whole = Annotated[int, Meta(ge=0)]
Count = Annotated[int, Meta(ge=1)]
_VERSIONS = r"^(?:(?:[<>]=?|[=!]=)\d+(?:\.\d+)*(?:, ?(?!$)|\Z))*\Z"
Versions = Annotated[str, Meta(pattern=_VERSIONS, description="a range such as `>=1.2,<2`")]
# "cleared" is `undefined` assigned to an attribute after the object is built.
Special = Literal["none", "zero", "negative", "fraction", "text", "infinity", "cleared"]
Unit = Literal["turns", "usd", "tokens", "seconds", "milliseconds", "signal", "condition"]

# "asks" a person; "waits" for new work; "stops" a loop by raising once a budget is spent; "own" reads what the
# program's own work left. Those that start with "may" are only hints, for a callee that does not resolve.
Does = Literal[
    "asks", "waits", "stops", "isolates", "clock", "exits", "parses", "runs_argument", "own", "outside", "pure",
    "may_ask", "may_wait", "may_stop",
]  # fmt: skip
Trait = Literal[
    "async",  # it waits only where its result is awaited
    "emits",  # it runs the listeners of its own object, as a socket's `emit` does not
    "may_be_empty",  # it returns something false if its input has ended, or if nothing came in time
    "monotonic",  # its time is not the calendar's
]
_KEY = re.compile(r"(?P<position>\d+)|<(?P<kind>[\w*]+)>|\((?P<asked>\w*)\)|(?P<name>[^\s.@<>:]+)(?:@(?P<at>\d+))?")


class Key(NamedTuple):
    name: str | None = None
    position: int | None = None
    kind: str | None = None  # picks the elements of a list that a call of this name made
    asked: str | None = None  # what a callback returns: `()`, or `(Bash)` when that is its first argument


class Option(NamedTuple):
    """Where an option is given: `run:config@1.recursion_limit`. With no role, in the call that is described."""

    role: str  # "", "run", "object" (an attribute set later), or the name of a method
    keys: tuple[Key, ...]

    @classmethod
    def parse(cls, text: str) -> "Option":
        role, _, path = text.rpartition(":")
        keys = []
        for part in path.split(".") if path else ():
            if (found := _KEY.fullmatch(part)) is None:
                raise ValueError(f"`{text}` is no path to an option, such as `run:config@1.max_turns`")
            position = found["position"] or found["at"]
            keys.append(Key(found["name"], None if position is None else int(position), found["kind"], found["asked"]))
        return cls(role, tuple(keys))

    @property
    def container(self) -> "Option":
        return self._replace(keys=self.keys[:-1])

    @property
    def last_name(self) -> str:
        return (self.keys[-1].name or "") if self.keys else ""

    @property
    def label(self) -> str:
        return ".".join(key.name for key in self.keys if key.name) or self.role


Options = tuple[Option, ...]


class Keys(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """A table of a catalog file. Its annotations are what the validator holds the file to."""


class When(Keys, frozen=True):
    """A test of an option. With neither `equals` nor `holds`, that it is set to something true or not empty."""

    PUBLIC: ClassVar[Names] = ("option", "equals")

    option: Option | None = None
    equals: tuple[str | bool, ...] = ()
    holds: Names = ()
    if_absent: bool = False
    negated: bool = False
    versions: Versions = ""
    also: "When | None" = None  # a further test that must pass


Tests = tuple[When, ...]


class Default(Keys, frozen=True):
    PUBLIC: ClassVar[Names] = ("turns", "seconds", "versions")

    turns: Count | None = None
    seconds: Count | None = None
    versions: Versions = ""
    package: str = ""
    methods: Names = ()
    when: When | None = None
    unless: Options = ()  # options that take this default away, with none in its place
    is_bound: bool = False  # the agent carries it as if it were written, so it inherits no limit from an outer run
    environment: str = ""  # a variable that changes it

    @property
    def amount(self) -> int:
        return self.turns or self.seconds or 0

    @property
    def unit(self) -> Unit:
        return "turns" if self.turns else "seconds"


class Cap(Keys, frozen=True):
    PUBLIC: ClassVar[Names] = ("option", "unit", "default", "off", "unset", "versions")

    option: Options = ()  # the first that is set wins
    unit: Unit = "turns"
    default: tuple[Default, ...] = ()  # the first that applies
    off: tuple[Special, ...] = ()
    unset: tuple[Special, ...] = ()
    refused: tuple[Special, ...] = ()
    versions: Versions = ""
    methods: Names = ()  # the only runs that it ends
    replaced_by: Options = ()  # options that switch it off, even where it is written
    rare: bool = False  # counts only where the source shows it
    replaces_default: bool = False  # a condition that never counts is then an off value
    overrules: Names = ()  # limiters that do not work here
    lasts: bool = False  # the count goes on when the run is resumed
    own_turns_only: bool = False  # it cannot end the run of one of the entry's `speakers`, or of a subagent
    dropped: Default | None = None  # a number that these `methods` take for none, so that a bound default stays
    off_note: str = ""  # what `None` does, where it is not simply off
    helper: str = ""  # what a fix wraps the number in
    note: str = ""


class Turn(Keys, frozen=True):
    """What the number of a cap comes to in model calls."""

    PUBLIC: ClassVar[Names] = ("calls", "extra", "of")

    calls: Whole = 1  # in each turn
    extra: Whole = 0  # once the cap is reached
    of: Names = ()  # the last names of the options, or the limiters, that it describes; by default the first cap
    steps: Count = 1  # what the cap counts for each turn
    spent: int = 0  # what the start of a run takes from the cap; below 0 where the cap counts only later turns
    when: Tests = ()  # all must surely pass
    inherited: bool = False  # where it is not set, that of the run around it applies


class Ignored(Keys, frozen=True):
    PUBLIC: ClassVar[Names] = ("option", "why", "versions")

    option: Options
    why: str = ""
    methods: Names = ()  # the only runs that ignore it
    versions: Versions = ""


class Wrapper(Keys, frozen=True):
    """The class that a fix builds to hold the options under an argument."""

    argument: str
    call: str
    copier: Literal["replace", "model_copy"] = "replace"


class Described(Keys, frozen=True, dict=True):
    """Something of a framework's that code can call."""

    calls: Names = ()
    besides: Names = ()  # what `calls` matches by accident
    endings: Names = ()  # match on a receiver whose type is unknown

    if TYPE_CHECKING:  # no key: the loader sets it

        @property
        def framework(self) -> "Framework": ...


class Entry(Described, frozen=True):
    """A kind of agent loop: a function that runs it, or with `runs`, a constructor and the methods that run it."""

    PUBLIC: ClassVar[Names] = (
        "calls",
        "runs",
        "at",
        "caps",
        "watch",
        "ignored",
        "advice",
        "tools",
        "needs_tools",
        "turn",
        "approves_all",
        "approves_named",
    )

    runs: Names = ()
    chain: Names = ()  # methods that return a changed copy
    setters: Names = ()  # methods that change the object
    within: Names = ()  # members of the result that stand for it, as in `createAgentSession().session`
    given_as: Options = ()  # where those of `runs` that are not its own methods are given the object
    stopped_by: Names = ()  # methods that end a run in progress
    at: Literal["call", "run", "option"] = "call"
    caps: tuple[Cap, ...] = ()
    watch: Options = ()  # where an option named like a cap is a mistake
    ignored: tuple[Ignored, ...] = ()
    advice: str = ""
    wrappers: tuple[Wrapper, ...] = ()
    mappings: Names = ()  # classes of options that only make a dict, so that a fix may spread them
    fix: Option | None = None
    only_if: Tests = ()
    cannot_loop_if: Tests = ()
    returns_tool_calls_if: Tests = ()  # it runs no tool itself, and so is one request
    resumes_if: Tests = ()  # the call goes on with an earlier run, and with its count
    unproven_if: Tests = ()
    recognised_by: When | None = None
    tools: Options = ()
    needs_tools: bool = False
    loops_with: Options = ()  # besides tools
    toolless: Names = ()  # the arguments, and the classes of arguments, that are known to add no tool
    edges: Option | None = None  # a builder or a list of pairs: it loops only if they form a cycle
    edge_methods: Names = ()
    steps: Names = ()  # decorators of a subclass's methods: it loops only if those trigger one another in a cycle
    routers: Names = ()  # those of `steps` whose result is a trigger; with none, the annotations name the events
    repeats: Option | None = None  # a function: it is an agent loop only if this calls a model
    approves_all: Tests = ()
    approves_named: Options = ()
    exempts_named: Options = ()
    hooks: Options = ()
    resends: Option | None = None  # a predicate by which a client sends again by itself
    members: Options = ()  # the agents whose loops these are: where all are known, only they are listed
    agent: Options = ()  # the object that has the name and the model, where the call only runs it
    model: Options = ()  # where the model is given, if not as identity.toml has it
    turn: tuple[Turn, ...] = ()  # the first that fits; with none, a run has no worst case
    delegates: Options = ()  # agents that it runs as tools, besides those among `tools`
    speakers: Options = ()  # agents, one of which runs in each turn
    ends_speakers_if: Tests = ()  # it limits the run of each
    built_in_subagent: str = ""  # its name, under which one of `delegates` replaces it
    stages: Options = ()  # tasks or agents, each of which runs once; the first place that is set
    peers: Options = ()  # agents whose turns are its own
    silent: Names = ()  # classes of speakers that call no model
    silent_if: Tests = ()  # it has no model itself
    replies: bool = False  # as a speaker it gives one reply, and starts no run
    stage_retries: Options = ()  # how often it starts again after an error, where it is a stage
    may_add_calls: Options = ()  # where one is set, the worst case is only a figure
    assumes: Names = ()  # conditions on which every figure for it rests
    runs_once: Names = ()  # the options whose functions run once in a run
    batches: Names = ()  # those of `runs` that start a run for each input
    asks_again_if: Tests = ()  # even with no tools
    one_tool_call_if: Tests = ()  # the model cannot ask for several in a turn
    subagents_unless: Tests = ()  # it has a built-in tool that starts agents
    is_graph: bool = False
    starts: bool = True  # false where the call only configures a loop that something else runs
    single_step: bool = False  # on its default it is one model call
    cancellable: bool = True  # by a timeout around it
    opening_message: str = ""  # the tag of the message that precedes the first model call
    part: str = ""  # names a second loop within the same call
    listed: bool = True  # false: in the inventory only when it has a finding
    verified: str = ""
    read_only: bool = False  # known from the framework's source, and not run
    note: str = ""


class Limiter(Described, frozen=True):
    """An object among an entry's conditions or middleware."""

    caps: tuple[Cap, ...] = ()
    joins: Literal["", "any", "all"] = ""
    always: bool = False  # it is met within one round
    works_if: Tests = ()
    only_tool: Option | None = None  # given a tool's name here, it works only if the agent has no other tool
    soft: str = ""  # why it is no cap where it does not work


class Tool(Described, frozen=True):
    """A decorator or function that makes a tool, a class to extend (`methods`), or a set of tools (`tools`)."""

    PUBLIC: ClassVar[Names] = ("calls", "function", "name", "approves_all")

    function: Options = ()
    methods: Names = ()
    tools: Options = ()
    name: Options = ()
    approves_all: Tests = ()
    approves_named: Options = ()
    hooks: Options = ()
    ends_run_if: Tests = ()
    served: bool = False  # to other programs, as an MCP server's tools are


class Unsafe(Described, frozen=True):
    """A call that switches isolation off, or hands the model a framework's own dangerous tool."""

    does: Literal["runs", "deletes", "sql"] = "runs"
    what: str = ""
    instead: str = ""
    when: Tests = ()
    needs: Options = ()  # the source must show one of these
    unless: Tests = ()
    sandboxed_if: Tests = ()
    limited_if: Tests = ()  # it can only read
    approved_if: Tests = ()
    methods: Names = ()  # those that act, which a subclass may replace
    strict: bool = False  # reported only with `--strict`
    unless_named: Names = ()  # no longer read
    tool: str = ""  # the name under which an agent may ask approval for it
    siblings: Names = ()  # the other tools of its kit, from which a program may pick by name
    told_by: Names = ()  # a test for approval that reads none of these cannot tell this tool's calls from others


class Model(Described, frozen=True):
    """One request to a model. One found by `endings` must be given one of `keywords`, or of `urls`, if any."""

    PUBLIC: ClassVar[Names] = ("calls",)

    keywords: Names = ()
    urls: Names = ()
    body: Names = ()  # unless one of `urls` shows: the keys that its request must have


class Action(Described, frozen=True):
    """Something dangerous that a tool may do. `methods` match on any receiver."""

    does: Literal[
        "shell", "program", "code", "script", "stdin", "isolated", "sql", "tree", "all", "many", "filtered", "one"
    ] = "one"
    methods: Names = ()
    beside: Names = ()  # where the methods' names are common: words, one of which a file that has such a call holds
    when: Tests = ()


class Role(Described, frozen=True):
    """What a library's function does, as far as control flow and guards are concerned."""

    does: Does = "pure"
    traits: tuple[Trait, ...] = ()


class Registry(Described, frozen=True):
    """Methods that give back one of the things which their object was built with."""

    table: str = ""  # the entry of its options that holds them by name


class Function(Described, frozen=True):
    """A function of the user's own platform: one that asks for approval, enforces a budget, or runs in a sandbox."""

    PUBLIC: ClassVar[Names] = ("calls",)


class Retry(Described, frozen=True):
    stops: Options = ()
    errors: Options = ()
    on_result: Names = ()
    advice: str = ""


class Repeat(Described, frozen=True):
    """Something that makes a function, a model or an agent call the model more often. It may give no number."""

    attempts: Options = ()
    default: int | None = None
    first: int = 0  # 1 where the number leaves out the first attempt
    when: Tests = ()


class Graph(Keys, frozen=True):
    """The vocabulary of a graph builder."""

    add_node: Names = ()
    add_sequence: Names = ()
    add_edge: Names = ()
    add_branches: Names = ()
    set_entry: Names = ()
    set_entry_branches: Names = ()
    set_finish: Names = ()
    schema: Options = ()
    declared_targets: Options = ()
    node_attempts: Options = ()  # in the call that adds a node, where they are a plain record
    nodes_keep_limit: bool = False  # one that is bound to a node holds where the parent's run has none
    pauses_before: Options = ()
    pauses_after: Options = ()
    start: Names = ()
    end: Names = ()
    command: Names = ()
    send: Names = ()
    tool_router: Names = ()
    overwrite: Names = ()
    appending: Names = ()
    step_budgets: Names = ()


class Framework(Keys, frozen=True):
    PUBLIC: ClassVar[Names] = (
        "name",
        "language",
        "modules",
        "package",
        "entry",
        "tool",
        "model",
        "approval",
        "guard",
        "sandbox",
    )

    name: Annotated[str, Meta(pattern=r"\S", description="a name")]
    language: Literal["python", "javascript"]
    modules: Names = ()
    marks: Names = ()  # words that together show that a file may use it, whatever the file imports
    graph_builders: Names = ()  # no longer read
    run_marks: Names = ()  # no longer read
    package: str = ""
    title: str = ""
    verified: str = ""
    snippets: Names = ()  # what a snippet's names stand for, by their last name
    hooks: Names = ()  # decorators of functions that see every tool call
    fake_models: Names = ()  # what makes a scripted model, or a mock
    model_bases: Names = ()  # abstract classes, which a test's own stand-in may extend
    entry: tuple[Entry, ...] = ()
    limiter: tuple[Limiter, ...] = ()
    tool: tuple[Tool, ...] = ()
    unsafe: tuple[Unsafe, ...] = ()
    model: tuple[Model, ...] = ()
    action: tuple[Action, ...] = ()
    retry: tuple[Retry, ...] = ()
    repeat: tuple[Repeat, ...] = ()
    registry: tuple[Registry, ...] = ()
    role: tuple[Role, ...] = ()
    approval: tuple[Function, ...] = ()
    guard: tuple[Function, ...] = ()
    sandbox: tuple[Function, ...] = ()
    graph: Graph | None = None
