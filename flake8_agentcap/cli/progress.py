"""A progress bar, for a scan on a terminal that runs long."""

from __future__ import annotations

import sys
import time
from typing import TYPE_CHECKING, Self

from flake8_agentcap.cli import console

if TYPE_CHECKING:
    import rich.progress

DELAY_SECONDS = 1.0
_REDRAW_SECONDS = 0.1


class Progress:
    def __init__(self, total: int) -> None:
        self._total = total
        self._done = 0
        self._is_wanted = console.is_terminal(sys.stderr)
        self._due = time.monotonic() + DELAY_SECONDS
        self._bar: rich.progress.Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.stop()

    def advance(self) -> None:
        self._done += 1
        if self._is_wanted and (now := time.monotonic()) >= self._due:
            self._due = now + _REDRAW_SECONDS
            self._bar = self._bar or _started(self._total)
            self._bar.update(self._bar.task_ids[0], completed=self._done, refresh=True)


def _started(total: int) -> rich.progress.Progress:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    bar = Progress(
        BarColumn(),
        MofNCompleteColumn(),
        "files",
        console=Console(stderr=True),
        auto_refresh=False,  # Its thread would not be safe beside `fork`.
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("", total=total)
    bar.start()
    return bar
