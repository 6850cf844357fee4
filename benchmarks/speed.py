"""The table of speed targets."""

import os
import platform
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import Command, Cost, measure, side_by_side

PYTHON = sys.executable
SCAN = [PYTHON, "-m", "flake8_agentcap"]
COLD_SCAN = [*SCAN, "--no-cache"]
PARSE_ALL = [PYTHON, str(Path(__file__).with_name("parse_all.py"))]
IMPORT_LIBCST = [PYTHON, "-c", "import libcst.matchers"]
_RUN_FLAKE8 = "import sys; from flake8.main.cli import main; status = main(['--isolated', *sys.argv[1:]])"
# flake8 has no switch for an installed plugin, so this hides it from the search.
_HIDE_PLUGIN = (
    "from flake8.plugins import finder; find = finder.find_plugins; "
    "finder.find_plugins = lambda *given: [found for found in find(*given) if found.entry_point.name != 'AGC']"
)
FLAKE8 = [PYTHON, "-c", f"{_RUN_FLAKE8}; sys.exit(status)"]
BARE_FLAKE8 = [PYTHON, "-c", f"{_HIDE_PLUGIN}; {_RUN_FLAKE8}; sys.exit(status)"]
_PRINT_WHETHER_LIBCST_LOADS = [PYTHON, "-c", f"{_RUN_FLAKE8}; print('libcst' in sys.modules)"]

MAX_MEGABYTES = 400
_SHORT_RUNS = 5  # how many times as often the commands that take under a second are run
_SMALL_COUNT = 300
_IMPORT = "from agents import Runner\n"
_AGENT_CALL = "\n\ndef ask_{0}(agent, task):\n    return Runner.run_sync(agent, task, max_turns=None)\n"
_PLAIN_CALL = "\n\ndef load_{0}(text):\n    return json.loads(text)\n"


class Row(NamedTuple):
    case: str
    measured: str
    target: str = ""
    is_met: bool | None = None  # None where there is no target


def report(folder: Path, peers: Sequence[Command], runs: int) -> int:
    """Prints a Markdown table. The status is 1 if a target is missed."""
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, {_load()}\n")
    print("| Case | Measured | Target | Met |\n|---|---|---|---|")
    is_missed = False
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch)
        for rows in (_scans(folder, peers, runs), _flake8(made / "flake8", runs), _growth(made, runs)):
            for row in rows:
                met = "" if row.is_met is None else "yes" if row.is_met else "no"
                print(f"| {row.case} | {row.measured} | {row.target} | {met} |", flush=True)
                is_missed |= row.is_met is False
    print(f"\nAt the end: {_load()}")
    return int(is_missed)


def _load() -> str:
    return f"load average {os.getloadavg()[0]:.1f}"


def _described(cost: Cost) -> str:
    return f"{cost.wall:.2f} s ({cost.cpu:.2f} s of CPU)"


def _ratio(case: str, cost: Cost, base_seconds: float, base: str, limit: float) -> Row:
    ratio = cost.wall / base_seconds
    return Row(case, f"{_described(cost)}: {ratio:.2f} times {base}", f"{limit} times", ratio <= limit)


def _scans(folder: Path, peers: Sequence[Command], runs: int) -> Iterator[Row]:
    filling = measure(SCAN, folder)
    parsing, cold, warm, *others = side_by_side([PARSE_ALL, COLD_SCAN, SCAN, *peers], folder, runs)
    yield Row("`ast.parse` of every Python file", _described(parsing))
    yield _ratio("Cold scan", cold, parsing.wall, "that pass", 1.25)
    yield _ratio("Warm scan", warm, parsing.wall, "that pass", 0.15)
    peak = max(cost.megabytes for cost in (filling, cold, warm))
    yield Row("Peak memory of a process", f"{peak:.0f} MB", f"{MAX_MEGABYTES} MB", peak < MAX_MEGABYTES)
    for peer, cost in zip(peers, others, strict=True):
        name = shlex.join(peer).replace("|", r"\|")
        yield Row(f"`{name}`", f"{_described(cost)}, {cost.megabytes:.0f} MB")


def _flake8(folder: Path, runs: int) -> Iterator[Row]:
    _write(
        folder, {"plain.py": _module("import json\n", _PLAIN_CALL, 10), "agent.py": _module(_IMPORT, _AGENT_CALL, 10)}
    )
    commands = [[*flake8, name] for name in ("plain.py", "agent.py") for flake8 in (BARE_FLAKE8, FLAKE8)]
    bare, plain, bare_agent, agent, libcst = side_by_side([*commands, IMPORT_LIBCST], folder, runs * _SHORT_RUNS)
    yield _ratio("flake8, one file with no agent code", plain, bare.wall, "bare flake8", 1.25)
    said = subprocess.run([*_PRINT_WHETHER_LIBCST_LOADS, "plain.py"], cwd=folder, capture_output=True, check=True)
    is_spared = said.stdout.strip() == b"False"
    yield Row("libcst for that file", "not imported" if is_spared else "imported", "not imported", is_spared)
    base = "bare flake8 plus importing `libcst.matchers`"
    yield _ratio("flake8, one file with agent code", agent, bare_agent.wall + libcst.wall, base, 1.25)


def _growth(folder: Path, runs: int) -> Iterator[Row]:
    counts = (_SMALL_COUNT, _SMALL_COUNT * 10)
    for count in counts:
        _write(folder / f"files-{count}", {f"m{n}.py": _module(_IMPORT, _AGENT_CALL, 1) for n in range(count)})
        _write(folder / f"calls-{count}", {"m.py": _module(_IMPORT, _AGENT_CALL, count)})
    for kind, case in (("files", "files"), ("calls", "calls in one file")):
        small, large = side_by_side([[*COLD_SCAN, f"{kind}-{count}"] for count in counts], folder, runs)
        yield _ratio(f"{counts[1]:,} {case}", large, small.wall, f"the time of {counts[0]:,}", 12)


def _module(header: str, function: str, count: int) -> str:
    return header + "".join(map(function.format, range(count)))


def _write(folder: Path, files: dict[str, str]) -> None:
    (folder / ".git").mkdir(parents=True)  # so that it is a project of its own
    for name, text in files.items():
        (folder / name).write_text(text)
