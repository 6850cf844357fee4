"""What is refused before a parser sees it. libcst recurses on the C stack, so deep input would kill the process."""

from __future__ import annotations

import re
from dataclasses import dataclass

MAX_CHARACTERS = 2_000_000
MAX_BRACKET_DEPTH = 200  # as in Python itself
MAX_BLOCK_DEPTH = 100  # likewise
MAX_CHAIN = 1_000  # operators, dots and calls that lead to one spot of an expression
MAX_BRANCHES = 1_000  # `elif`s or `case`s that lead to one block
MAX_PARTS = 200_000  # operators, brackets, commas, strings, comments and lines in a file; they bound the time

# Without `|(?!)`, Python 3.11.2 does not step back after a failed repeat of a possessive group.
_CODE = re.compile(
    r"""(?P<skipped>\#.*|\\\n)"""
    r"""|(?P<string>(?:\b(?P<template>[fFtT][rR]?|[rR][fFtT]))?(?P<quote>\"\"\"|'''|["']))"""
    r"|(?P<line>\n(?:[ \t\f]*+(?:\#.*+)?\n|(?!))*+(?P<indent>[ \t\f]*+)(?P<branch>(?:elif|case)\b)?)"
    r"|(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<separator>[,;])|(?P<colon>:)|(?P<part>=|\bi[ns]\b)"
    r"|(?P<link>[-+*/%@&|^~.<>]|(?<![^\W\d])(?:and|or|not|if|for|await|yield)\b)|(?P<lambda>\blambda\b)"
)
_LINK_MARKS = b"-+*/%@&|^~.<>([{\"'"
_LINK_WORDS = (b"and", b"or", b"not", b"if", b"await", b"yield", b"lambda", b"case")  # also in `for` and `elif`
_QUOTES = ('"""', "'''", '"', "'")
_STRING_REST = {
    quote: re.compile(rf"(?:[^\\{quote[0]}]++|\\.|(?!{quote}){quote[0]}|(?!))*+(?:{quote})?", re.DOTALL)
    for quote in _QUOTES
}
_TEMPLATE_MARK = {quote: re.compile(rf"\\[^{{}}]|\{{\{{?|\}}|{quote}") for quote in _QUOTES}


class PastLimit(Exception):
    def __init__(self, cause: str, offset: int) -> None:
        super().__init__(cause)
        self.cause, self.offset = cause, offset


@dataclass(slots=True)
class _Bracket:
    chain: int  # the chain's length where each of its elements starts
    outer: int  # and where it goes on after the bracket
    quote: str = ""  # for an f-string's field, the string's quote
    in_format: bool = False  # a field within another's format


def check_limits(code: str) -> None:
    """Raise `PastLimit` unless libcst can safely parse `code`, which need not be valid."""
    _Gauge(code).run()


def is_plainly_shallow(code: str) -> bool:
    """For code that Python accepts: whether it has too few operators in all to need `check_limits`."""
    if len(code) <= MAX_CHAIN:
        return True
    data = code.encode("ascii", "ignore")
    marks = len(data) - len(data.translate(None, _LINK_MARKS))
    return marks + sum(map(data.count, _LINK_WORDS)) <= min(MAX_CHAIN, MAX_BRANCHES)


class _Gauge:
    def __init__(self, code: str) -> None:
        self.code = code
        self.offset = 0
        self.chain = 0
        self.brackets = [_Bracket(0, 0)]
        self.blocks = [(0, 0)]  # each open block's indentation, and the branches that lead to its current line

    def run(self) -> None:
        parts = 0
        while match := _CODE.search(self.code, self.offset):
            kind, self.offset = match.lastgroup, match.end()
            bracket = self.brackets[-1]
            if kind == "link":
                self.chain += 1
            elif kind == "separator":
                self.chain = bracket.chain
            elif kind == "open":
                self._open()
            elif kind == "close":
                self._close()
            elif kind == "line" and len(self.brackets) == 1:
                self._start_line(len(match["indent"]), match["branch"] is not None)
            elif kind == "string":
                self._string(match["quote"], match["template"] is not None)
            elif kind == "colon" and bracket.quote:
                self._template_text(bracket.quote, in_format=True)
            elif kind == "lambda":
                self.chain += 1
                bracket.chain = self.chain  # its commas do not end it
            parts += match[0].count("\n") if kind == "line" else 1
            if self.chain > MAX_CHAIN:
                raise self._past(f"an expression chains more than {MAX_CHAIN:,} operations")
            if parts > MAX_PARTS:
                raise self._past(f"its code has more than {MAX_PARTS:,} operators, brackets, strings and lines")

    def _open(self, quote: str = "", in_format: bool = False) -> None:
        self.chain += 1
        self.brackets.append(_Bracket(self.chain, self.chain, quote, in_format))
        if len(self.brackets) > MAX_BRACKET_DEPTH + 1:
            raise self._past(f"brackets are nested more than {MAX_BRACKET_DEPTH} deep")

    def _close(self) -> None:
        if len(self.brackets) > 1:
            bracket = self.brackets.pop()
            self.chain = bracket.outer
            if bracket.quote:
                self.chain -= 1  # an f-string's fields lie side by side
                self._template_text(bracket.quote, bracket.in_format)

    def _start_line(self, indent: int, is_branch: bool) -> None:
        self.chain = self.brackets[0].chain = 0
        blocks = self.blocks
        while indent < blocks[-1][0]:
            blocks.pop()
        branches = blocks[-1][1]
        if indent == blocks[-1][0]:
            blocks.pop()
        if not is_branch:
            branches = blocks[-1][1] if blocks else 0
        blocks.append((indent, branches + is_branch))
        if len(blocks) > MAX_BLOCK_DEPTH + 1:
            raise self._past(f"blocks are nested more than {MAX_BLOCK_DEPTH} deep")
        if branches + is_branch > MAX_BRANCHES:
            raise self._past(f"a statement has more than {MAX_BRANCHES:,} branches")

    def _string(self, quote: str, is_template: bool) -> None:
        self.chain += 1  # libcst nests strings that follow each other
        if is_template:
            self._template_text(quote, in_format=False)
        elif rest := _STRING_REST[quote].match(self.code, self.offset):
            self.offset = rest.end()

    def _template_text(self, quote: str, in_format: bool) -> None:
        """Skip an f-string's text, up to its next field, the end of the field that it formats, or its own end."""
        for mark in _TEMPLATE_MARK[quote].finditer(self.code, self.offset):
            if mark[0] == quote:
                self.offset = mark.end()
                return
            if mark[0] == "{" or (in_format and mark[0] == "{{"):
                self.offset = mark.start() + 1
                self._open(quote, in_format)
                return
            if in_format and mark[0] == "}":
                self.offset = mark.start()
                return
        self.offset = len(self.code)

    def _past(self, cause: str) -> PastLimit:
        return PastLimit(cause, self.offset - 1)
