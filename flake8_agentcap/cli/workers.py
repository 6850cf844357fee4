"""Checking files on several cores. The standard pools lose every result when one worker dies, so this is its own."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from flake8_agentcap.cli.checker import Checker, Trace, unreadable
from flake8_agentcap.cli.crashes import CAN_FORK, ending
from flake8_agentcap.cli.documents import FRONT_ENDS
from flake8_agentcap.cli.errors import describe
from flake8_agentcap.cli.shares import Shares
from flake8_agentcap.project.project import is_test
from flake8_agentcap.project.roots import project_root
from flake8_agentcap.settings import SettingsError
from flake8_agentcap.verdict import FileReport

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

FILES_PER_WORKER = 6  # Fewer do not repay starting a process.
START_METHOD = "fork" if CAN_FORK else "spawn"
_FEW_FILES = 300  # Among so few, it is cheap to learn first how many hold an agent.
_DESCRIPTORS_PER_WORKER = 3
_SPARE_DESCRIPTORS = 24


class Outcome(NamedTuple):
    path: str
    report: FileReport | None  # None for a file that cannot hold an agent
    trace: Trace | None = None  # None where the machine or a bug decided, not the file
    bug: str = ""
    bad_setting: str = ""


def check_files(checker: Checker, paths: Sequence[str], jobs: int | None) -> Generator[Outcome, None, None]:
    """One outcome for each path, in any order."""
    cwd = os.getcwd()
    roots = {project_root(path, cwd) for path in paths}
    # An engine keeps only its latest projects, so each one's files come together.
    paths = sorted(paths, key=lambda path: (project_root(path, cwd), path.endswith(FRONT_ENDS[0].suffixes)))
    # Workers would each repeat the work on a whole project. Of several projects, each takes its own.
    root = next(iter(roots)) if len(roots) == 1 and (START_METHOD == "fork" or jobs == 1) else None
    is_large = len(paths) > _FEW_FILES
    relevant = []
    for path in paths:
        if (is_large and (root is None or is_test(path, root))) or _is_relevant(checker, path):
            relevant.append(path)
        else:
            yield Outcome(path, None, checker.take_trace())
    paths = relevant
    size = min(jobs or _cores(), len(paths) // FILES_PER_WORKER, _affordable_workers())
    if root and paths and (size > 1 or is_large):
        with suppress(Exception):  # A check meets the same fault, and reports it.
            checker.prepare(paths)
    if root and is_large:
        gc.freeze()  # The collector's visits to what lasts would also copy that into every forked process.
    checker.dependencies.take()  # Each check notes its own again.
    if size > 1:
        shares = Shares(paths, size)
        yield from _in_pool(checker, shares, size)
        paths = shares.rest()
    for path in paths:
        yield _check(checker, path)


def _is_relevant(checker: Checker, path: str) -> bool:
    try:
        checker.dependencies.take()  # what the last file noted
        return checker.is_relevant(path)
    except SettingsError:
        raise
    except Exception:
        return True  # Its check meets the same fault, and reports it.


def _check(checker: Checker, path: str) -> Outcome:
    try:
        return Outcome(path, checker.check(path) if checker.is_relevant(path) else None, checker.take_trace())
    except SettingsError as error:
        return Outcome(path, None, bad_setting=str(error))
    except MemoryError:
        return Outcome(path, unreadable(path, "there is not enough memory for it"))
    except Exception as error:
        bug = describe(error)
        return Outcome(path, unreadable(path, f"agentcap failed on it: {bug}"), bug=bug)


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
                    outcomes = [Outcome(batch[0], unreadable(batch[0], cause))]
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
        return ending(status)


def _serve(checker: Checker, connection: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    checker.take_trace()  # The parent has it.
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
