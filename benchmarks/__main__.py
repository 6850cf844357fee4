"""Measures agentcap on a folder, side by side with `ast.parse`, bare flake8 and any other commands."""

import argparse
import shlex
import sys
from pathlib import Path

from benchmarks import differential, speed
from benchmarks.measuring import CommandFailed


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("folder", type=Path, help="the code to scan; the warm scan leaves its cache there")
    parser.add_argument("--peer", action="append", default=[], metavar="COMMAND", help="also run this in the folder")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="runs of each command; the fastest counts")
    parser.add_argument("--differential", action="store_true", help="compare findings with and without the byte filter")
    options = parser.parse_args()
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    folder = options.folder.resolve()
    if options.differential:
        return differential.report(folder)
    try:
        peers = [shlex.split(peer) for peer in options.peer]
    except ValueError as error:
        parser.error(f"--peer: {error}")
    if not all(peers):
        parser.error("--peer needs a command")
    try:
        return speed.report(folder, peers, options.runs)
    except CommandFailed as error:
        print(f"benchmarks: error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    raise SystemExit(main())
