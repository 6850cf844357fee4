"""What is measured on generated files: flake8 on one file, and ten times the input."""

import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import SCAN, Cost, measure, side_by_side

_RUN_FLAKE8 = "import sys; from flake8.main.cli import main; sys.exit(main(['--isolated', *sys.argv[1:]]))"
# flake8 has no switch for an installed plugin, so this hides it from the search.
_HIDE_PLUGIN = (
    "from flake8.plugins import finder; find = finder.find_plugins; "
    "finder.find_plugins = lambda *given: [found for found in find(*given) if found.entry_point.name != 'AGC']"
)
_FLAKE8 = [sys.executable, "-c", _RUN_FLAKE8]
_BARE_FLAKE8 = [sys.executable, "-c", f"{_HIDE_PLUGIN}; {_RUN_FLAKE8}"]
_IMPORT_MATCHERS = [sys.executable, "-c", "import libcst.matchers"]

_SMALL_COUNT = 100
_IMPORT = "from agents import Runner\n"
_AGENT_CALL = "\n\ndef ask_{0}(agent, task):\n    return Runner.run_sync(agent, task, max_turns=None)\n"
_PLAIN_CALL = "\n\ndef load_{0}(text):\n    return json.loads(text)\n"
_IN_BARREL = (
    'import { query } from "@anthropic-ai/claude-agent-sdk";\nimport { o# as options } from "./index";\n'
    "export const o# = {};\nquery({ options });\n"
)
Files = dict[str, str]


class Comparison(NamedTuple):
    case: str
    cost: Cost
    base: Cost
    base_name: str


def flake8(runs: int) -> Iterator[Comparison]:
    plain = {"plain.py": _module("import json\n", _PLAIN_CALL, 10)}
    agent = {"agent.py": _module(_IMPORT, _AGENT_CALL, 10)}
    for case, files in (("no agent code", plain), ("no agent code, beside some", plain | agent), ("agent code", agent)):
        name = next(iter(files))
        commands = [[*_FLAKE8, name], [*_BARE_FLAKE8, name], *([_IMPORT_MATCHERS] if files is agent else [])]
        with tempfile.TemporaryDirectory() as folder:
            cost, *parts = side_by_side(commands, _written(folder, files), runs)
        base_name = "bare flake8 plus importing `libcst.matchers`" if files is agent else "bare flake8"
        yield Comparison(f"flake8, a file with {case}", cost, Cost.total(parts), base_name)


def growth() -> Iterator[Comparison]:
    for case, (files_for, options) in _SHAPES.items():
        costs = []
        for count in (_SMALL_COUNT, _SMALL_COUNT * 10):
            with tempfile.TemporaryDirectory() as folder:
                costs.append(measure([*SCAN, "--no-cache", *options], _written(folder, files_for(count))))
        yield Comparison(f"{_SMALL_COUNT * 10:,} {case}", costs[1], costs[0], f"{_SMALL_COUNT} of them")


def _module(header: str, function: str, count: int) -> str:
    return header + "".join(map(function.format, range(count)))


def _calls(count: int) -> Files:
    return {"m.py": _module(_IMPORT, _AGENT_CALL, count)}


def _files(count: int) -> Files:
    return {f"m{number}.py": _module(_IMPORT, _AGENT_CALL, 1) for number in range(count)}


def _barrel(count: int) -> Files:
    modules = {f"m{number}.ts": _IN_BARREL.replace("#", str(number)) for number in range(count)}
    return modules | {"index.ts": _module("", 'export * from "./m{0}";\n', count)}


def _notebook(count: int) -> Files:
    cells = [{"cell_type": "code", "source": [code]} for code in (_IMPORT, *map(_AGENT_CALL.format, range(count)))]
    return {"n.ipynb": json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1)}


_SHAPES: dict[str, tuple[Callable[[int], Files], list[str]]] = {
    "files": (_files, []),
    "calls in one file": (_calls, []),
    "modules that import their own barrel": (_barrel, []),
    "fixes in one file": (_calls, ["--fix"]),
    "notebook findings in SARIF": (_notebook, ["--format", "sarif"]),
}


def _written(folder: str, files: Files) -> Path:
    Path(folder, ".git").mkdir()  # so that it is a project of its own
    for name, text in files.items():
        Path(folder, name).write_text(text)
    return Path(folder)
