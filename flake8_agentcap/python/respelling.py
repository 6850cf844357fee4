"""Valid Python that libcst rejects, spelt so that it does not. Positions come from the user's text, so none moves."""

from __future__ import annotations

import ast
import io
import keyword
import re
import tokenize
from contextlib import suppress
from itertools import accumulate

from flake8_agentcap.python.syntax_check import python_tree

_LONE_BACKSLASH = re.compile(r"^(?<!\\\n)(?:\\\n)++", re.MULTILINE)
_T_PREFIX = re.compile(r"""(?i)r?tr?["']""")
_F_PREFIX = re.compile(r"""(?i)r?fr?["']""")
_KEYWORD_IN_FIELD = re.compile(r"(if|else|not|in|is|or|and|await)(?=\.\d[^{}]*+\})")


def respelled(code: str) -> str:
    code = _LONE_BACKSLASH.sub("", code)
    with suppress(SyntaxError, tokenize.TokenError):
        code = _with_plain_tokens(code)
    with suppress(SyntaxError):
        code = _without_bracketed_targets(code)
    return code


def _with_plain_tokens(code: str) -> str:
    """Keywords stand between spaces, unlike in `else.5`. `t"a" t"b"` becomes f-strings, which libcst can join."""
    starts = [0, *accumulate(len(line) + 1 for line in code.split("\n"))]
    pieces: list[str] = []
    offset = 0
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if not token.string.strip() or tokenize.tok_name[token.type].endswith("STRING_MIDDLE"):
            continue
        start, text = starts[token.start[0] - 1] + token.start[1], token.string
        if keyword.iskeyword(text):
            text = f" {text} " if code[start - 1 : start].strip() else f"{text} "
        elif _T_PREFIX.match(code, start):
            text = text.replace("t", "f", 1).replace("T", "f", 1)
        elif _F_PREFIX.match(text):  # one token before Python 3.12
            text = _KEYWORD_IN_FIELD.sub(r"\1 ", text)
        pieces += code[offset:start], text
        offset = start + len(token.string)
    return "".join([*pieces, code[offset:]])


def _without_bracketed_targets(code: str) -> str:
    """`(x): int = 1`"""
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
