"""Shows whether the index changes any finding."""

import os
from pathlib import Path

from flake8_agentcap.cli.documents import FRONT_ENDS, SUFFIXES
from flake8_agentcap.engine import Engine
from flake8_agentcap.project.files import walk
from flake8_agentcap.settings import Settings


def report(folder: Path) -> int:
    """Prints each difference and a count. The status is 1 if there is any."""
    os.chdir(folder)
    filtered, unfiltered = (Engine(Settings(), FRONT_ENDS, use_filter=choice) for choice in (True, False))
    files = findings = differences = 0
    for path in walk(str(folder), lambda name: name.endswith(SUFFIXES), lambda _path, _error: None):
        found = _findings(filtered, path) if filtered.is_relevant(path) else set()
        expected = _findings(unfiltered, path)
        for line in sorted(found ^ expected):
            print("lost: " if line in expected else "added:", line, flush=True)
        files, findings, differences = files + 1, findings + len(expected), differences + len(found ^ expected)
    print(f"Files: {files:,}. Findings without the index: {findings:,}. Differences: {differences:,}.")
    return int(differences > 0)


def _findings(engine: Engine, path: str) -> set[str]:
    return {
        f"{os.path.relpath(path)}:{found.place.line}:{found.place.column}: {found.code} {found.message}"
        for found in engine.check(path).findings
    }
