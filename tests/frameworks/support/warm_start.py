"""Import a framework once, then fork for each program: importing takes seconds, and most programs take far less.

    python warm_start.py SOCKET IMPORT_STATEMENT...

It prints `ready`, or exits if forking is not safe.
A client sends one JSON line that describes a run, and reads back two lines: the process id and the exit status.
"""

import contextlib
import gc
import json
import os
import runpy
import socket
import sys
import tempfile
import threading
from select import select


def next_run(listener):
    """Serve until standard input closes. Return only in a forked process, with the run that it is to make."""
    while sys.stdin not in select([sys.stdin, listener], [], [])[0]:
        connection, _ = listener.accept()
        with connection, connection.makefile("rw") as client:
            if os.fork():
                continue
            listener.close()
            run = json.loads(client.readline())
            if not (pid := os.fork()):
                return run
            # A client that has reached its time limit is gone.
            with contextlib.suppress(ConnectionError):
                print(pid, file=client, flush=True)
                print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), file=client, flush=True)
            os._exit(0)
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    os._exit(0)


def become(argv, folder, variables, stdout, stderr):
    """Do what `python ARGV` would do in a session of its own."""
    os.setsid()
    os.chdir(folder)
    os.environ.update(variables)
    tempfile.tempdir = None
    for number, path in enumerate((os.devnull, stdout, stderr)):
        os.dup2(os.open(path, os.O_RDWR), number)
    sys.argv = argv
    sys.path[0] = folder
    runpy.run_path(os.path.join(folder, argv[0]), run_name="__main__")


if __name__ == "__main__":
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(sys.argv[1])
    listener.listen()
    # Keep what the imports print away from the client.
    client = os.dup(1)
    os.dup2(2, 1)
    for statement in sys.argv[2:]:
        # The program that holds a failing import meets the error itself.
        with contextlib.suppress(Exception):
            exec(statement, {})
    # A fork loses every other thread, and a framework that started one on import would wait for it.
    if threading.active_count() > 1:
        os._exit(0)
    os.write(client, b"ready\n")
    os.close(client)
    gc.freeze()
    become(**next_run(listener))
