"""Checking files on several cores. The standard pools lose every result when one worker dies, so this is its own."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from flake8_agentcap.cli.checker import Checker, unreadable
from flake8_agentcap.cli.errors import describe
from flake8_agentcap.cli.shares import Shares
from flake8_agentcap.project.files import Probe
from flake8_agentcap.settings import SettingsError
from flake8_agentcap.verdict import FileReport

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

FILES_PER_WORKER = 6  # Fewer do not repay starting a process.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_FILTERED_BEFORE_POOL = 300  # Among so few files, it is cheap to learn first how many hold an agent.
_DESCRIPTORS_PER_WORKER = 3
_SPARE_DESCRIPTORS = 24


class Outcome(NamedTuple):
    path: str
    report: FileReport | None  # None for a file that cannot hold an agent
    probes: tuple[Probe, ...] = ()
    is_repeatable: bool = True  # False where the machine or a bug decided, not the file
    bug: str = ""
    bad_setting: str = ""


def check_files(checker: Checker, paths: Sequence[str], jobs: int | None) -> Generator[Outcome, None, None]:
    """One outcome for each path, in any order."""
    if len(paths) <= _FILTERED_BEFORE_POOL:
        relevant = {path: None for path in paths if _is_relevant(checker, path)}
        yield from (Outcome(path, None, checker.take_probes()) for path in paths if path not in relevant)
        paths = list(relevant)
    size = min(jobs or _cores(), len(paths) // FILES_PER_WORKER, _affordable_workers())
    if size > 1:
        shares = Shares(paths, size)
        yield from _in_pool(checker, shares, size)
        paths = shares.rest()
    for path in paths:
        yield _check(checker, path)


def _is_relevant(checker: Checker, path: str) -> bool:
    try:
        return checker.is_relevant(path)
    except SettingsError:
        raise
    except Exception:
        return True  # Its check meets the same fault, and reports it.


def _check(checker: Checker, path: str) -> Outcome:
    try:
        return Outcome(path, checker.check(path) if checker.is_relevant(path) else None, checker.take_probes())
    except SettingsError as error:
        return Outcome(path, None, is_repeatable=False, bad_setting=str(error))
    except MemoryError:
        return Outcome(path, unreadable(path, "there is not enough memory for it"), is_repeatable=False)
    except Exception as error:
        bug = describe(error)
        return Outcome(path, unreadable(path, f"agentcap failed on it: {bug}"), is_repeatable=False, bug=bug)


def _in_pool(checker: Checker, shares: Shares, size: int) -> Iterator[Outcome]:
    """Leaves files undone only if no process can be started."""
    from multiprocessing.connection import wait

    workers: dict[Connection, _Worker] = {}
    try:
        while True:
            with suppress(OSError):
                while shares.any_left() and len(workers) < size:
                    started = _Worker(checker, list(workers))
                    workers[started.connection] = started
            for number, worker in enumerate(workers.values()):
                if not worker.batch and shares.any_left():
                    worker.give(shares.take(number))
            busy = [connection for connection, worker in workers.items() if worker.batch]
            if not busy:
                return
            ready = wait(busy)
            for connection in (connection for connection in busy if connection in ready):
                batch, workers[connection].batch = workers[connection].batch, ()
                try:
                    outcomes = connection.recv()
                except (EOFError, OSError):
                    cause = f"the process that checked it {workers.pop(connection).stop()}"
                    if len(batch) > 1:  # Alone, each file shows whether it was the cause.
                        shares.retry_singly(batch)
                        continue
                    outcomes = [Outcome(batch[0], unreadable(batch[0], cause), is_repeatable=False)]
                yield from outcomes
    finally:
        for worker in workers.values():
            worker.stop()


class _Worker:
    def __init__(self, checker: Checker, others: list[Connection]) -> None:
        import multiprocessing

        self.batch: Sequence[str] = ()
        self.connection, far_end = multiprocessing.Pipe()
        inherited = [self.connection, *others] if START_METHOD == "fork" else []
        context = (
            multiprocessing.get_context("fork") if START_METHOD == "fork" else multiprocessing.get_context("spawn")
        )
        self._process = context.Process(target=_serve, args=(checker, far_end, inherited), daemon=True)
        # The child inherits this, so Ctrl-C reaches only the parent, even while the child starts.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            with far_end:
                self._process.start()
        finally:
            signal.signal(signal.SIGINT, handler)

    def give(self, paths: Sequence[str]) -> None:
        self.batch = paths
        with suppress(OSError):  # Its death shows when its answer is read.
            self.connection.send(paths)

    def stop(self) -> str:
        """Ends the process, and says how it ended."""
        self._process.kill()
        self._process.join()
        self.connection.close()
        status = self._process.exitcode or 0
        self._process.close()
        return f"died: {signal.strsignal(-status)}" if status < 0 else f"ended with status {status}"


def _serve(checker: Checker, connection: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for other in inherited:
        other.close()  # Held open here, it would hide the parent's death from a worker.
    with suppress(EOFError, OSError):
        while True:
            connection.send([_check(checker, path) for path in connection.recv()])


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _affordable_workers() -> int:
    """A worker short of file descriptors would take readable files for unreadable."""
    if sys.platform == "win32":
        return 60  # as many as it can wait for
    import resource

    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if limit == resource.RLIM_INFINITY else (limit - _SPARE_DESCRIPTORS) // _DESCRIPTORS_PER_WORKER
