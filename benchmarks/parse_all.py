"""The yardstick: `ast.parse` of every Python file below the working directory, in one process."""

import ast
import contextlib
import warnings
from pathlib import Path

from flake8_agentcap.project.files import walk

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for path in walk(".", lambda name: name.endswith(".py"), lambda _path, _error: None):
        with contextlib.suppress(OSError, SyntaxError, ValueError, RecursionError):
            ast.parse(Path(path).read_bytes())
