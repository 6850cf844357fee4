"""Python's own parser, which is five times as fast as libcst and needs no import."""

import ast
import symtable
import warnings

from flake8_agentcap.python.limits import MAX_CHARACTERS


def python_tree(code: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # about the user's escapes, which are not our business
        return ast.parse(code)


def is_plain_python(code: str) -> bool:
    """False also for syntax that is newer than this interpreter. A symbol table is cheaper to get than a tree."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return len(code) <= MAX_CHARACTERS and symtable.symtable(code, "", "exec") is not None
    except (SyntaxError, RecursionError, MemoryError, ValueError):
        return False
