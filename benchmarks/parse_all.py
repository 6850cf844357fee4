"""The yardstick: every source file below the working directory, parsed once in one process with the collector off."""

import ast
import contextlib
import gc
import warnings
from pathlib import Path

import tree_sitter_typescript
from tree_sitter import Language, Parser

from flake8_agentcap.project.files import walk

WITHOUT_JSX = (".ts", ".mts", ".cts")
WITH_JSX = (".js", ".jsx", ".mjs", ".cjs", ".tsx")

if __name__ == "__main__":
    gc.disable()
    warnings.simplefilter("ignore")
    plain = Parser(Language(tree_sitter_typescript.language_typescript()))
    jsx = Parser(Language(tree_sitter_typescript.language_tsx()))
    for path in walk(".", lambda name: name.endswith((".py", *WITHOUT_JSX, *WITH_JSX)), lambda _path, _error: None):
        with contextlib.suppress(OSError, SyntaxError, ValueError, RecursionError):
            data = Path(path).read_bytes()
            if path.endswith(".py"):
                ast.parse(data)
            else:
                (jsx if path.endswith(WITH_JSX) else plain).parse(data)
