"""libcst, given as little as possible: a file without its functions' bodies, and then each body that is needed."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import accumulate
from typing import NamedTuple

import libcst as cst

from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.ir import Source
from flake8_agentcap.python.limits import MAX_CHARACTERS, MAX_PARTS, PastLimit, check_limits, is_plainly_shallow
from flake8_agentcap.python.reading import position_after, unreadable
from flake8_agentcap.python.syntax_check import python_tree

_INDENT = re.compile(r"[ \t\f]*")
_BODY_HEADER = "def _():\n"
_LIBCST_POSITION = re.compile(r"error at (\d+):(\d+)")
_VALIDATE = cst.CSTNode.__post_init__


class Span(NamedTuple):
    """Offsets in `Source.text`."""

    start: int
    end: int


class Parser:
    """`ast` is seven times as fast as libcst, so it finds the bodies that can wait until they are asked for."""

    def __init__(self, source: Source) -> None:
        if len(source.text) > MAX_CHARACTERS:
            raise unreadable(source, f"its code is longer than {MAX_CHARACTERS:,} characters")
        self.source = source
        self.line_starts = [0, *accumulate(len(line) + 1 for line in source.text.split("\n"))]
        self.deferred: dict[int, Span] = {}  # by the line of `def`
        self.is_plain_python = False  # whether this interpreter accepts the syntax
        self._syntax_error: SyntaxError | None = None
        self._is_checked = len(source.text) > MAX_PARTS
        if self._is_checked:  # as a whole, so that no answer depends on which bodies were lowered before
            self._check(source.text, [Span(0, len(source.text))])
        try:
            self.deferred = dict(self._bodies(python_tree(source.text).body))
            self.is_plain_python = True
        except SyntaxError as error:
            self._syntax_error = error  # libcst may know better: the syntax can be newer than this interpreter
        except (RecursionError, MemoryError, ValueError):
            pass

    def skeleton(self) -> Sequence[cst.BaseStatement]:
        """The module's statements, with `pass` for each deferred body."""
        text = self.source.text
        pieces: list[Span | str] = []
        offset = 0
        for body in self.deferred.values():
            pieces += Span(offset, body.start), f"{self._indent(body.start)}pass\n"
            offset = body.end
        return self._parse([*pieces, Span(offset, len(text))]).body

    def body(self, span: Span) -> cst.BaseSuite:
        return cst.ensure_type(self._parse([_BODY_HEADER, span]).body[0], cst.FunctionDef).body

    def _bodies(self, statements: Sequence[ast.AST]) -> Iterator[tuple[int, Span]]:
        stack = list(reversed(statements))
        while stack:
            node = stack.pop()
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                if span := self._whole_lines(node):
                    yield node.lineno, span
            else:
                for field in ("finalbody", "orelse", "handlers", "cases", "body"):
                    stack += reversed(getattr(node, field, ()))

    def _whole_lines(self, function: ast.FunctionDef | ast.AsyncFunctionDef) -> Span | None:
        """The body's lines, unless it shares one with anything else."""
        text, first = self.source.text, function.body[0]
        decorators = getattr(first, "decorator_list", None)
        start = self.line_starts[(decorators[0] if decorators else first).lineno - 1]
        end = min(self.line_starts[function.end_lineno or function.lineno], len(text))
        indent = len(self._indent(start))
        starts_line = text.startswith("@", start + indent) if decorators else indent == first.col_offset
        is_joined = text.endswith("\\\n", 0, start) or text.endswith("\\\n", 0, end)
        return Span(start, end) if starts_line and not is_joined else None

    def _indent(self, line_start: int) -> str:
        match = _INDENT.match(self.source.text, line_start)
        return match[0] if match else ""

    def _parse(self, pieces: list[Span | str]) -> cst.Module:
        text = self.source.text
        code = "".join(piece if isinstance(piece, str) else text[piece.start : piece.end] for piece in pieces)
        if not (self._is_checked or (self.is_plain_python and is_plainly_shallow(code))):
            self._check(code, pieces)
        try:
            with _without_validation() if self.is_plain_python else nullcontext():
                return _libcst_tree(code if code.endswith("\n") else f"{code}\n")
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a panic in libcst's Rust is not an `Exception`
            raise self._rejection(error, code, pieces) from None

    def _check(self, code: str, pieces: list[Span | str]) -> None:
        try:
            check_limits(code)
        except PastLimit as error:
            raise self._error(error.cause, pieces, error.offset) from None

    def _rejection(self, error: BaseException, code: str, pieces: list[Span | str]) -> Unreadable:
        if isinstance(error, RecursionError | MemoryError):
            return self._error("its code is too large or too deeply nested to parse", pieces, 0)
        if isinstance(error, UnicodeError):
            return self._error("it holds a character that is not valid Unicode", pieces, getattr(error, "start", 0))
        if (python := self._syntax_error) is not None:
            line = min(python.lineno or 1, self.source.text.rstrip("\n").count("\n") + 1)
            cause = re.sub(r" \(detected at line \d+\)| on line \d+", "", python.msg)
            cause = cause if cause.startswith("invalid syntax") else f"invalid syntax: {cause}"
            return unreadable(self.source, cause, max(line, 1), max(python.offset or 1, 1))
        position = _LIBCST_POSITION.search(getattr(error, "message", ""))
        lines_before = code.split("\n")[: int(position[1]) - 1] if position else []
        return self._error("libcst cannot parse this code", pieces, sum(len(line) + 1 for line in lines_before))

    def _error(self, cause: str, pieces: list[Span | str], offset: int) -> Unreadable:
        """The error for an offset in the code that was made of `pieces`."""
        found = 0
        for piece in pieces:
            if isinstance(piece, str):
                offset -= len(piece)
                continue
            found = min(piece.start + max(offset, 0), piece.end)
            offset -= piece.end - piece.start
            if offset < 0:
                break
        return unreadable(self.source, cause, *position_after(self.source.text[:found]))


@contextmanager
def _without_validation() -> Iterator[None]:
    """libcst checks each node that it builds. That takes a quarter of its time, and rejects the valid `else.5`."""
    cst.CSTNode.__post_init__ = lambda self: None  # type: ignore[method-assign]
    try:
        yield
    finally:
        cst.CSTNode.__post_init__ = _VALIDATE  # type: ignore[method-assign]


def _libcst_tree(code: str) -> cst.Module:
    try:
        return cst.parse_module(code)
    except cst.ParserSyntaxError:
        repaired = _without_bracketed_targets(code)
        if repaired == code:
            raise
        return cst.parse_module(repaired)


def _without_bracketed_targets(code: str) -> str:
    """libcst rejects the valid `(x): int = 1`. Positions come from the user's text, so this moves none."""
    lines = code.encode().split(b"\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    data = bytearray(code.encode())
    annotated = [node for node in ast.walk(python_tree(code)) if isinstance(node, ast.AnnAssign)]
    for node in sorted(annotated, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        target = node.target
        start = starts[node.lineno - 1] + node.col_offset
        target_start = starts[target.lineno - 1] + target.col_offset
        if start != target_start:
            target_end = starts[(target.end_lineno or 1) - 1] + (target.end_col_offset or 0)
            data[start : data.index(b":", target_end)] = data[target_start:target_end].replace(b"\n", b"\\\n")
    return data.decode()
