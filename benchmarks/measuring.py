"""The time and memory of commands. It needs `wait4`, so it does not run on Windows."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str]
SCAN = [sys.executable, "-m", "flake8_agentcap"]
_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class CommandFailed(Exception):
    """A command that did not do its work must not pass for a fast one."""


class Cost(NamedTuple):
    wall: float
    cpu: float  # with its child processes
    megabytes: float  # the peak of its largest process

    @staticmethod
    def total(costs: Iterable["Cost"]) -> "Cost":
        walls, cpus, peaks = zip(*costs, strict=True)
        return Cost(sum(walls), sum(cpus), max(peaks))


def measure(command: Command, folder: Path) -> Cost:
    """Status 1 means findings, so only other failures are errors."""
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        try:
            process = subprocess.Popen(
                command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors
            )
        except OSError as error:
            raise CommandFailed(f"{command[0]}: {error.strerror}") from None
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        said = errors.read().decode(errors="replace").strip()
    if process.returncode not in (0, 1) or "Traceback (most recent call last)" in said or "No module named" in said:
        last_line = said.rpartition("\n")[2]
        raise CommandFailed(f"`{shlex.join(command)}` ended with status {process.returncode}: {last_line}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _BYTES_PER_RSS_UNIT / 1e6)


def side_by_side(commands: Sequence[Command], folder: Path, runs: int) -> list[Cost]:
    """Each command's fastest run. They take turns, so that a change in load meets them all."""
    rounds = [[measure(command, folder) for command in commands] for _ in range(runs)]
    return [min(costs) for costs in zip(*rounds, strict=True)]
