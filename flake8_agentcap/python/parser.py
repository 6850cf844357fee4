"""libcst, given as little as possible: a file with only its functions' names, and then what is needed of each."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate

import libcst as cst

from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.ir import Source
from flake8_agentcap.python.deferring import Deferred, Deferrer, Span, indent_at
from flake8_agentcap.python.flattening import flattened
from flake8_agentcap.python.limits import MAX_CHARACTERS, MAX_PARTS, PastLimit, check_limits, is_plainly_shallow
from flake8_agentcap.python.reading import position_after, unreadable
from flake8_agentcap.python.respelling import respelled
from flake8_agentcap.python.syntax_check import python_tree

# Without `|(?!)`, Python 3.11.2 does not step back after a failed repeat of a possessive group.
_IDLE_LINES = re.compile(r"\n(?<!\\\n)(?:[ \t]*+(?:#.*+)?\n|(?!))++")
_LIBCST_POSITION = re.compile(r"error at (\d+):(\d+)")
_REJECTIONS = (cst.ParserSyntaxError, cst.CSTValidationError, cst.CSTLogicError)


class Parser:
    def __init__(self, source: Source) -> None:
        if len(source.text) > MAX_CHARACTERS:
            raise unreadable(source, f"its code is longer than {MAX_CHARACTERS:,} characters")
        self.source = source
        self.line_starts = [0, *accumulate(len(line) + 1 for line in source.text.split("\n"))]
        self._outermost: Sequence[Deferred] = ()
        self.is_plain_python = False  # whether this interpreter accepts the syntax
        self._syntax_error: SyntaxError | None = None
        self._is_checked = len(source.text) > MAX_PARTS
        if self._is_checked:  # as a whole, so that no answer depends on which bodies were lowered before
            self._check(source.text, [Span(0, len(source.text))])
        try:
            self._outermost = list(Deferrer(source.text, self.line_starts).within(python_tree(source.text).body))
            self.is_plain_python = True
        except SyntaxError as error:
            self._syntax_error = error  # libcst may know better: the syntax can be newer than this interpreter
        except (RecursionError, MemoryError, ValueError):
            pass
        self.deferred = {function.line: function for function in _with_inner(self._outermost)}

    def skeleton(self) -> Sequence[cst.BaseStatement]:
        """The module's statements."""
        return self._parse(self._without(self._outermost, Span(0, len(self.source.text)))).body

    def body(self, function: Deferred) -> cst.BaseSuite:
        return self._function(["def _():\n", *self._without(function.inner, function.body)]).body

    def signature(self, span: Span) -> cst.FunctionDef:
        return self._function(["def _", span, " pass\n"])

    def _function(self, pieces: list[Span | str]) -> cst.FunctionDef:
        return cst.ensure_type(self._parse(pieces).body[0], cst.FunctionDef)

    def _without(self, functions: Sequence[Deferred], span: Span) -> list[Span | str]:
        """The span, with a stand-in for what is deferred of each function."""
        pieces: list[Span | str] = []
        offset = span.start
        for _, body, signature, *_ in functions:
            stand_in = "():pass\n" if signature else f"{indent_at(self.source.text, body.start)}pass\n"
            pieces += Span(offset, (signature or body).start), stand_in
            offset = body.end
        return [*pieces, Span(offset, span.end)]

    def _parse(self, pieces: list[Span | str]) -> cst.Module:
        text = self.source.text
        code = "".join(piece if isinstance(piece, str) else text[piece.start : piece.end] for piece in pieces)
        if not (self._is_checked or (self.is_plain_python and is_plainly_shallow(code))):
            self._check(code, pieces)
        code = code if code.endswith("\n") else f"{code}\n"
        try:
            if self.is_plain_python:
                with suppress(*_REJECTIONS):
                    return cst.parse_module(_without_idle_lines(code))
            return _libcst_tree(code)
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


def _with_inner(functions: Sequence[Deferred]) -> Iterator[Deferred]:
    for function in functions:
        yield function
        yield from _with_inner(function.inner)


def _without_idle_lines(code: str) -> str:
    """libcst builds several nodes for each blank line and comment. Positions come from the user's text."""
    kept, offset = [], 0
    for idle in _IDLE_LINES.finditer(flattened(code)):
        kept.append(code[offset : idle.start() + 1])
        offset = idle.end()
    return "".join([*kept, code[offset:]])


def _libcst_tree(code: str) -> cst.Module:
    try:
        return cst.parse_module(code)
    except _REJECTIONS:
        if (repaired := respelled(code)) == code:
            raise
        return cst.parse_module(repaired)
