"""Two ways to run a program to its end: as a new process, or as a fork of a Python that has made its imports."""

import ast
import contextlib
import json
import os
import signal
import socket
import subprocess


def run_cold(interpreter, argv, folder, variables, stdout, stderr, timeout):
    """Return the exit status, or None if the time ran out."""
    # Files, not pipes: a child process that outlives the program would keep a pipe open.
    with stdout.open("wb") as out, stderr.open("wb") as err:
        process = subprocess.Popen(
            [interpreter, *argv],
            cwd=folder,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
            start_new_session=True,
        )
    try:
        return process.wait(timeout)
    except subprocess.TimeoutExpired:
        return None
    finally:
        _end_session(process.pid)
        process.wait()


class WarmPython:
    """The client of `support/warm_start.py`, which is started with the imports of `sources`."""

    def __init__(self, script, sources, scratch, variables):
        self.address = str(scratch / "socket")
        self.server = subprocess.Popen(
            ["python", script, self.address, *_package_imports(sources)],
            cwd=scratch,
            env=variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.ready = bool(self.server.stdout.readline())

    def close(self):
        self.server.communicate()

    def run(self, argv, folder, variables, stdout, stderr, timeout):
        """As `run_cold`."""
        stdout.touch()
        stderr.touch()
        request = {"argv": argv, "folder": folder, "variables": variables, "stdout": stdout, "stderr": stderr}
        with socket.socket(socket.AF_UNIX) as connection, connection.makefile() as replies:
            connection.connect(self.address)
            connection.sendall(f"{json.dumps(request, default=str)}\n".encode())
            pid = int(replies.readline())
            connection.settimeout(timeout)
            try:
                return int(replies.readline())
            except TimeoutError:
                return None
            finally:
                _end_session(pid)


def _package_imports(sources):
    """The top-level import statements of `sources`, other than those of each other."""
    local = {source.stem for source in sources}
    statements = set()
    for source in sources:
        for node in ast.parse(source.read_bytes()).body:
            if isinstance(node, ast.Import | ast.ImportFrom) and getattr(node, "module", None) not in local:
                statements.add(ast.unparse(node))
    return sorted(statements)


def _end_session(pid):
    with contextlib.suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)
