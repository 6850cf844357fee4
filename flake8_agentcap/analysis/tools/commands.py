"""Calls that start a shell or a program."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.tools.sinks import DELETES_MANY, RUNS, WRITTEN_SQL, Harm
from flake8_agentcap.analysis.tools.taint import Taint
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls, expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.texts import texts_in

_INTERPRETER = re.compile(
    r"(?:^|[\s/])(?:python[\d.]*|node|deno|bun|uv|npx|tsx|ruby|(?:ba|z)?sh|p\w+sh\w*|cmd)(?:\s|$)"
)
_THIS_INTERPRETER = frozenset({"executable", "execPath"})
_TAKES_CODE = re.compile(r"(?:^|\s)(?:-l?c|-e|/c|-Command)(?:\s|$)")
_REMOVES = re.compile(r"\brm\s+-\w*[rR]|\bkubectl\s+delete\b|\bs3\s+r[mb]\b")
_SQL_CLIENT = re.compile(r"\b(?:duckdb|sqlite3|psql|mysql)\b")
_ONLY_READS = re.compile(r"(?i)\b(?:select|describe|pragma)\b|\.schema|-readonly")
_WRITES_FILE = frozenset({"write", "write_text", "writeFile", "writeFileSync"})


def started(call: ir.Call, frame: Frame, taint: Taint, *, is_shell: bool) -> Iterator[Harm]:
    given = [item.value for item in call.items if item.name in (None, "args", "cmd", "command")]
    words = [word for word in given[: 1 if is_shell else None] if not isinstance(word, ir.Record | ir.Function)]
    text = " ".join(piece for word in words for piece in _texts(word, frame)).replace("\n", " ")
    if not words or name_suggests("sandbox", text):
        return
    name, is_tainted = syntax.spelled(call.callee), any(map(taint.of, words))
    interprets = _INTERPRETER.search(text) or _THIS_INTERPRETER.intersection(map(syntax.last_name, ir.walk(*words)))
    if is_shell and is_tainted:
        yield Harm(RUNS, f"hands its input to a shell with `{name}`")
    elif _is_chosen(_program(words[0], frame), frame, taint) or (
        is_tainted and interprets and _TAKES_CODE.search(text)
    ):
        yield Harm(RUNS, f"runs its input as a command with `{name}`")
    elif interprets and saves_input(call, frame, taint):
        yield Harm(RUNS, f"saves its input and runs it with `{name}`")
    if is_tainted and _REMOVES.search(text):
        yield Harm(DELETES_MANY, "runs a command that deletes in bulk")
    elif is_tainted and _SQL_CLIENT.search(text) and not _ONLY_READS.search(text):
        yield WRITTEN_SQL


def _texts(node: ir.Node, frame: Frame) -> Iterator[str]:
    yield from texts_in(node, frame)
    if isinstance(node, ir.Name):
        yield from filter(None, map(values.text, options.elements(expressions.evaluate(node, frame))))


def _program(arguments: ir.Node, frame: Frame) -> ir.Node:
    """The expression that names the program to start."""
    if isinstance(arguments, ir.Name):
        events = frame.scope.index.events.get(arguments.id, ())
        arguments = next((event.value for event in events if event.rebinds and event.value), arguments)
    while isinstance(arguments, ir.Operation | ir.ListOf | ir.Template) and arguments.children():
        first = arguments.children()[-1 if getattr(arguments, "operator", "") == "if" else 0]
        arguments = first.value if isinstance(first, ir.Item) else first
    return arguments


def _is_chosen(program: ir.Node, frame: Frame, taint: Taint) -> bool:
    """Whether the input names the program. A helper that builds the arguments may name it itself."""
    sources = taint.of(program)
    helpers = calls.entered(program, frame) if sources and isinstance(program, ir.Call) else []
    if not helpers:
        return bool(sources)
    for helper in helpers:
        inner = Taint(helper.scope, {found.name: sources for found in helper.scope.function.parameters})
        if any(inner.of(_program(found.value, helper)) for found in helper.scope.index.returns if found.value):
            return True
    return False


def saves_input(call: ir.Call, frame: Frame, taint: Taint) -> bool:
    """Whether the function writes code from its input to a file before this call."""
    writes = (other for name in _WRITES_FILE for other in frame.scope.calls_by_name.get(name, ()))
    written = (item for other in writes if other.order < call.order for item in other.items)
    return any(name_suggests("code", source.rpartition(".")[2]) for item in written for source in taint.of(item))
