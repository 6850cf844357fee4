"""Calls that start a shell or a program."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, uses
from flake8_agentcap.analysis.tools.sinks import DELETES_MANY, RUNS, WRITTEN_SQL, Guard, Harm
from flake8_agentcap.analysis.tools.taint import CLEAN, CODE, PROGRAM, Sources, Taint
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import roles, syntax
from flake8_agentcap.semantic.inference import calls, expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.semantic.texts import texts_in

_INTERPRETER = re.compile(
    r"(?:^|[\s/])(?:python[\d.]*|node|deno|bun|uv|npx|tsx|ruby|perl|php|osascript|(?:ba|z)?sh|pwsh|powershell|cmd)"
    r"(?:\.exe)?(?:\s|$)"
)
_TAKES_CODE = re.compile(r"(?:^|\s)(?:-[eilrux]{0,3}c|-e|--eval|--command|/[cC]|-Command)(?:\s|$)")
_SCRIPT = re.compile(r"\.(?:py|[cm]?[jt]s|sh|rb|ps1)\b|\s-m\s")
_REMOVES = re.compile(r"\brm\s+-\w*[rR]|\bkubectl\s+delete\b|\bs3\s+r[mb]\b")
_SQL_CLIENT = re.compile(r"\b(?:duckdb|sqlite3|psql|mysql)\b")
_ONLY_READS = re.compile(r"(?i)\b(?:select|describe|pragma)\b|\.schema|-readonly")
STARTS_A_PROGRAM = "runs its input as a command"  # with no shell to read the rest of it
WRITES_FILE = frozenset({"write", "write_text", "writeFile", "writeFileSync"})


def started(call: ir.Call, frame: Frame, taint: Taint, *, is_shell: bool) -> Iterator[Harm]:
    given = [item.value for item in call.items if item.name in (None, "args", "cmd", "command")]
    records = [word for word in given if isinstance(word, ir.Record)]
    given += [item.value for record in records for item in record.items if item.name in ("args", "cmd")]
    is_one_line = is_shell and frame.scope.module.language == "python"  # Node joins the arguments to the line
    words = [word for word in given[: 1 if is_one_line else None] if not isinstance(word, ir.Record | ir.Function)]
    if is_shell:
        words = words[: 2 if len(given) > 2 and not isinstance(given[1], ir.Record) else 1]  # then come the options
    text = " ".join(piece for word in words for piece in _texts(word, frame)).replace("\n", " ")
    for harm in _started(call, words, text, frame, taint, is_shell) if words else ():
        yield harm._replace(guard=_isolation_of(text))


def _started(
    call: ir.Call, words: list[ir.Node], text: str, frame: Frame, taint: Taint, is_shell: bool
) -> Iterator[Harm]:
    name, is_tainted = syntax.spelled(call.callee), any(map(taint.of, words))
    interprets = _INTERPRETER.search(text) or any(map(_names_an_interpreter, ir.walk(*words)))
    if is_shell and (is_tainted or _quotes_code(words[0], taint)):
        yield Harm(RUNS, f"hands its input to a shell with `{name}`", "shell")
    elif _is_chosen(_program(words[0], frame), frame, taint):
        yield Harm(RUNS, f"{STARTS_A_PROGRAM} with `{name}`", "shell")
    elif is_tainted and _passes_code(words, text, frame, taint, interprets=bool(interprets)):
        yield Harm(RUNS, f"gives its input to an interpreter with `{name}`", "shell")
    elif interprets and _reads_stdin(text) and any(map(taint.of, syntax.given_as(call.items, "input", None))):
        yield Harm(RUNS, f"gives its input to an interpreter with `{name}`", "code")
    elif interprets and saved_input(call, frame, taint):
        yield Harm(RUNS, f"saves its input and runs it with `{name}`", "code")
    if is_tainted and _REMOVES.search(text):
        yield Harm(DELETES_MANY, "runs a command that deletes in bulk")
    elif is_tainted and _SQL_CLIENT.search(text) and not _ONLY_READS.search(text):
        yield WRITTEN_SQL


def _passes_code(words: list[ir.Node], text: str, frame: Frame, taint: Taint, *, interprets: bool) -> bool:
    """Whether the input follows a flag like `-c`. Later arguments are only data for that code."""
    flat = [one for word in words for one in ([i.value for i in word.items] if isinstance(word, ir.ListOf) else [word])]
    said = [" ".join(_texts(word, frame)) for word in flat]
    if "send-keys" in said:  # of tmux
        return any(map(taint.of, flat[said.index("send-keys") + 3 :]))
    flags = [at for at, word in enumerate(flat[:-1]) if _TAKES_CODE.search(said[at]) and not taint.of(word)]
    if not flags:
        return interprets and _TAKES_CODE.search(text) is not None
    is_a_shell = not said[0] and name_suggests("shell", syntax.last_name(syntax.callee_of(flat[0])))
    code = (flat[at + 1 : None if said[at].endswith(("/c", "/C", "-Command")) else at + 2] for at in flags)
    return (interprets or is_a_shell) and "-m" not in said and any(taint.of(word) for part in code for word in part)


def _reads_stdin(text: str) -> bool:
    """For an interpreter: whether it is given no code or script of its own."""
    return not _TAKES_CODE.search(text) and not _SCRIPT.search(text)


def _names_an_interpreter(node: ir.Node) -> bool:
    return name_suggests("interpreter", syntax.last_name(node))


def _quotes_code(line: ir.Node, taint: Taint) -> bool:
    """Quoting makes one argument of the input, which `bash -c` then runs all the same."""
    parts = line.children() if isinstance(line, ir.Template | ir.Operation) else []
    texts = ((syntax.word(first).rstrip(), second) for first, second in pairwise(parts))
    return any(is_interpreter(text) and _TAKES_CODE.search(text[-4:]) and taint.mentioned(then) for text, then in texts)


def is_interpreter(text: str) -> bool:
    return _INTERPRETER.search(text) is not None


def program_sources(arguments: ir.Node, frame: Frame, taint: Taint) -> Sources:
    """What has a say in which program or code a list of arguments runs."""
    if isinstance(arguments, ir.Call):
        return taint.of(arguments) if _is_chosen(arguments, frame, taint) else CLEAN
    if isinstance(arguments, ir.Name):
        given = [e.value for scope in taint.scopes for e in scope.index.events.get(arguments.id, ()) if e.rebinds]
        if not given or not all(isinstance(value, ir.ListOf | ir.Operation | ir.Template) for value in given):
            return taint.field(arguments, PROGRAM)
        arguments = given[0] or arguments
    first = _first_word(arguments)
    text = " ".join(syntax.word(part) for part in ir.walk(arguments) if isinstance(part, ir.Literal))
    return taint.of(arguments if is_interpreter(text) and _TAKES_CODE.search(text) else first)


def code_sources(arguments: ir.Node, call: ir.Call, taint: Taint) -> Sources:
    """Likewise, where the program is given apart from its arguments, as in `run("sh", ["-c", line])`."""
    text = " ".join(syntax.word(part) for part in ir.walk(*call.items) if isinstance(part, ir.Literal))
    if is_interpreter(text) and _TAKES_CODE.search(text):
        return taint.of(arguments)
    is_handed_on = isinstance(arguments, ir.Name) and not text
    return frozenset(one for one in taint.field(arguments, CODE) if one.endswith(CODE)) if is_handed_on else CLEAN


def fed_to_a_shell(call: ir.Call, frame: Frame) -> Iterator[Harm]:
    """Where it writes to a process, in a class or function that starts a shell or an interpreter to stay."""
    if syntax.last_name(call.callee) == "write" and not syntax.trail(call.callee).endswith("stdin.write"):
        return
    scope = frame.scope
    while scope.owner is None and scope.outer is not None and scope.outer.outer is not None:
        scope = scope.outer
    actions = frame.context.program.catalog.actions
    near = (
        [one for one in scope.outer.index.inner.values() if one.owner is scope.owner]
        if scope.owner and scope.outer
        else [scope]
    )
    for home in (frame.context.frame(inner) for one in near for inner in one.within()):
        for start in (
            other for other in home.scope.index.calls if other.items and any(uses.made_by(actions, other, home))
        ):
            text = " ".join(piece for item in start.items if not item.name for piece in _texts(item.value, home))
            if is_interpreter(text) and _reads_stdin(text):
                yield Harm(RUNS, "writes its input to a running shell", "shell", _isolation_of(text))
                return


def _isolation_of(command: str) -> Guard:
    return "sandbox" if name_suggests("sandbox", command) else "none"


def _texts(node: ir.Node, frame: Frame) -> Iterator[str]:
    yield from texts_in(node, frame)
    if isinstance(node, ir.Name):
        yield from filter(None, map(values.text, options.elements(expressions.evaluate(node, frame))))
        yield from _texts_given(frame.context.program, frame.scope, node.id)


@memoized
def _texts_given(program: Program, scope: Scope, variable: str) -> list[str]:
    given = ir.walk(*filter(None, (event.value for event in scope.index.events.get(variable, ()))))
    return [part.value for part in given if isinstance(part, ir.Literal) and isinstance(part.value, str)]


def _program(arguments: ir.Node, frame: Frame) -> ir.Node:
    """The expression that names the program to start."""
    if isinstance(arguments, ir.Name):
        events = frame.scope.index.events.get(arguments.id, ())
        arguments = next((event.value for event in events if event.rebinds and event.value), arguments)
    if (
        isinstance(arguments, ir.Operation)
        and arguments.operator == "+"
        and _may_be_empty(arguments.operands[0], frame)
    ):
        return _program(arguments.operands[1], frame)
    return _first_word(arguments)


def _may_be_empty(prefix: ir.Node, frame: Frame) -> bool:
    found = values.roots(expressions.evaluate(prefix, frame))
    return any(isinstance(root, values.Items) and root.exact and not root.items for root in found)


def _first_word(arguments: ir.Node) -> ir.Node:
    while isinstance(arguments, ir.Operation | ir.ListOf | ir.Template) and arguments.children():
        first = arguments.children()[-1 if getattr(arguments, "operator", "") == "if" else 0]
        arguments = first.value if isinstance(first, ir.Item) else first
    return arguments


def chosen_by(call: ir.Call, frame: Frame, taint: Taint) -> Sources:
    """Where the program is named by a parameter that is the whole list, only that part of it matters."""
    first = call.items[0].value if call.items else call
    if isinstance(first, ir.Member) and first.key is not None and syntax.word(first.key) == "0":
        first = first.owner
    elif len([item for item in call.items if not item.name]) != 1:
        parameters = {parameter.name for scope in taint.scopes for parameter in scope.function.parameters}
        is_a_wrapper = len(call.items) > 1 and all(syntax.dotted(item.value) in parameters for item in call.items[:2])
        if is_a_wrapper:
            return taint.of(first) | taint.field(call.items[1].value, CODE)
        code = (taint.of(item) for item in call.items[1:2] if _is_code(item.value, frame, taint))
        return CLEAN.union(*(taint.of(first) | sources for sources in code))
    program = _program(first, frame)
    if program is first or (isinstance(program, ir.Member) and not isinstance(program.parent, ir.Item)):
        return taint.field(first, PROGRAM) if isinstance(first, ir.Name) else CLEAN
    # In `[program, *arguments]`, the others are code only where a caller names an interpreter.
    named = taint.of(program) if isinstance(program, ir.Name) and not _is_code(first, frame, taint) else CLEAN
    others = (one if "." in one else f"{one}.{CODE}" for one in taint.of(first) - named)
    return named.union(others) if named else CLEAN


def _is_chosen(program: ir.Node, frame: Frame, taint: Taint) -> bool:
    """Whether the input names the program. A helper that builds the arguments may name it itself."""
    sources = taint.field(program, PROGRAM) if isinstance(program, ir.Name) else taint.of(program)
    helpers = calls.entered(program, frame) if sources and isinstance(program, ir.Call) else []
    if not helpers:
        return bool(sources)
    for helper in helpers:
        inner = Taint(helper.scope, {found.name: sources for found in helper.scope.function.parameters})
        results = [found.value for found in helper.scope.index.returns if found.value]
        if any(inner.of(_program(result, helper)) or _is_code(result, helper, inner) for result in results):
            return True
    return False


def _is_code(arguments: ir.Node, frame: Frame, taint: Taint) -> bool:
    """As in `["bash", "-c", command]`."""
    text = " ".join(_texts(arguments, frame))
    return bool(taint.of(arguments) and _TAKES_CODE.search(text))


def saved_input(call: ir.Call, frame: Frame, taint: Taint) -> Sources:
    """The code from its input that the function writes to a file before this call, itself or by a helper."""
    writes = _writing_calls(frame.context.program, frame.scope)
    written = (item for other in writes if other.order < call.order for item in other.items)
    named = ((one, syntax.word(item.value)) for item in written for one in taint.of(item))
    return frozenset(one for one, name in named if name_suggests("code", one.rpartition(".")[2]) or name == "code")


@memoized
def _writing_calls(program: Program, scope: Scope) -> list[ir.Call]:
    def writes(call: ir.Call) -> bool:
        helpers = roles.calls_in(program.view_of(scope), scope)[call].functions if call.items else ()
        return any(not WRITES_FILE.isdisjoint(helper.calls_by_name) for helper in helpers)

    return [call for call in scope.index.calls if syntax.last_name(call.callee) in WRITES_FILE or writes(call)]
