"""A progress bar, for a scan on a terminal that runs long."""

import sys
import time
from typing import Self

from flake8_agentcap.cli import console

DELAY_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_WIDTH = 24


class Progress:
    def __init__(self, total: int) -> None:
        self._total = total
        self._done = 0
        self._is_wanted = console.is_terminal(sys.stderr)
        self._due = time.monotonic() + DELAY_SECONDS
        self._drawn = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._drawn:
            print(f"\r{' ' * len(self._drawn)}\r", end="", file=sys.stderr, flush=True)

    def advance(self) -> None:
        self._done += 1
        if self._is_wanted and (now := time.monotonic()) >= self._due:
            self._due = now + _REDRAW_SECONDS
            bar = "#" * (_WIDTH * self._done // self._total)
            self._drawn = f"[{bar:.<{_WIDTH}}] {self._done:,}/{self._total:,} files"
            print(f"\r{self._drawn}", end="", file=sys.stderr, flush=True)
