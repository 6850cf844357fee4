"""Python's own parser, which is five times as fast as libcst and needs no import."""

import ast
import warnings
from functools import lru_cache


@lru_cache(maxsize=2)  # a file that is outlined is often parsed next
def python_tree(code: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # about the user's escapes, which are not our business
        return ast.parse(code)
