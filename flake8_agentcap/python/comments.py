"""A file's comments, and the code that each stands above."""

import io
import re
import tokenize
from collections.abc import Iterator, Sequence
from contextlib import suppress
from tokenize import TokenInfo

from flake8_agentcap.frontend import Comment, Span

_LAYOUT = (tokenize.COMMENT, tokenize.NL, tokenize.INDENT, tokenize.DEDENT)
_COMPOUND = {"if", "elif", "else", "for", "while", "with", "try", "except", "finally", "def", "class", "async"}
_NESTING = {**dict.fromkeys("([{", 1), **dict.fromkeys(")]}", -1)}


def tokens(text: str) -> Iterator[TokenInfo]:
    """They end early at damage, or at syntax that is newer than this interpreter."""
    with suppress(tokenize.TokenError, SyntaxError):
        yield from tokenize.generate_tokens(io.StringIO(text).readline)


def comments(text: str, wanted: re.Pattern[str]) -> Iterator[Comment]:
    found = list(tokens(text))
    depth = 0
    for index, token in enumerate(found):
        depth += _nesting(token)
        if token.type == tokenize.COMMENT and wanted.search(token.string):
            code = (found[later] for later in range(index, len(found)) if found[later].type not in _LAYOUT)
            yield Comment(token.start, token.string, _span(list(_element(code) if depth else _header(code))))


def _header(code: Iterator[TokenInfo]) -> Iterator[TokenInfo]:
    """A simple statement, or a compound one's decorators and its line up to the colon."""
    depth, first = 0, ""
    for token in code:
        depth, first = depth + _nesting(token), first or token.string
        ends_header = token.exact_type == tokenize.COLON and not depth and first in _COMPOUND
        if token.type == tokenize.NEWLINE and first == "@":
            first = ""
        elif ends_header or token.exact_type in (tokenize.NEWLINE, tokenize.SEMI, tokenize.ENDMARKER):
            return
        else:
            yield token


def _element(code: Iterator[TokenInfo]) -> Iterator[TokenInfo]:
    """Within brackets: one argument, element or entry."""
    depth = 0
    for token in code:
        depth += _nesting(token)
        if depth < 0 or (token.exact_type == tokenize.COMMA and not depth):
            return
        yield token


def _nesting(token: TokenInfo) -> int:
    return _NESTING.get(token.string, 0) if token.type == tokenize.OP else 0


def _span(code: Sequence[TokenInfo]) -> tuple[Span, ...]:
    return ((code[0].start, code[-1].end),) if code else ()
