"""Which parts of a file libcst need not see until they are asked for. `ast` is five times as fast, so it finds them."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_INDENT = re.compile(r"[ \t\f]*")
_UP_TO_PARAMETERS = re.compile(r"[ \t\f]*+(?:async[ \t]++)?def[ \t]++\w++(?=[ \t]*+[(\[])")
_BLOCKS = ("finalbody", "orelse", "handlers", "cases", "body")
_Function = ast.FunctionDef | ast.AsyncFunctionDef


class Span(NamedTuple):
    """Offsets in `Source.text`."""

    start: int
    end: int


class Deferred(NamedTuple):
    line: int  # of `def`
    body: Span
    signature: Span | None  # from the name's end to the body; None where a default must be lowered with the `def`
    first_parameter: str | None  # if it is positional
    parameters: Sequence[str]
    inner: Sequence[Deferred]


class Deferrer:
    def __init__(self, text: str, line_starts: Sequence[int]) -> None:
        self._text, self._line_starts = text, line_starts

    def within(self, statements: Sequence[ast.AST]) -> Iterator[Deferred]:
        """The outermost functions whose bodies have lines of their own."""
        stack = list(reversed(statements))
        while stack:
            node = stack.pop()
            if not isinstance(node, _Function):
                for field in _BLOCKS if hasattr(node, "body") or hasattr(node, "cases") else ():
                    stack += reversed(getattr(node, field, ()))
            elif body := self._whole_lines(node):
                inner = list(self.within(node.body)) if self._text.find("def", *body) >= 0 else []
                given = node.args
                positional = [one.arg for one in (*given.posonlyargs, *given.args)]
                names = positional + [one.arg for one in (given.vararg, *given.kwonlyargs, given.kwarg) if one]
                first = positional[0] if positional else None
                yield Deferred(node.lineno, body, self._signature(node, body), first, names, inner)

    def _whole_lines(self, function: _Function) -> Span | None:
        """The body's lines, unless it shares one with anything else."""
        text, first = self._text, function.body[0]
        decorators = getattr(first, "decorator_list", None)
        start = self._line_starts[(decorators[0] if decorators else first).lineno - 1]
        end = min(self._line_starts[function.end_lineno or function.lineno], len(text))
        indent = len(indent_at(text, start))
        starts_line = text.startswith("@", start + indent) if decorators else indent == first.col_offset
        is_joined = text.endswith("\\\n", 0, start) or text.endswith("\\\n", 0, end)
        return Span(start, end) if starts_line and not is_joined else None

    def _signature(self, function: _Function, body: Span) -> Span | None:
        defaults = (*function.args.defaults, *function.args.kw_defaults)
        if not all(default is None or isinstance(default, ast.Constant) for default in defaults):
            return None
        start = _UP_TO_PARAMETERS.match(self._text, self._line_starts[function.lineno - 1])
        # `ast` rewrites some names that are not ASCII.
        return Span(start.end(), body.start) if start and self._text[start.end() : body.start].isascii() else None


def indent_at(text: str, line_start: int) -> str:
    match = _INDENT.match(text, line_start)
    return match[0] if match else ""
