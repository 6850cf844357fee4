"""Scans of real projects: cold, and again after each kind of change."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.edits import edited
from benchmarks.measuring import SCAN, CommandFailed, Cost, measure

YARDSTICK, COLD, TYPING = "Yardstick", "Cold scan", "Language server, after an edit"
RESCANS = ("No change", "After adding a file", "After editing the main loop's file")
_HERE = Path(__file__).parent


def costs_of(original: Path, main_file: str | None) -> dict[str, Cost]:
    """Works on a copy. With no `main_file`, that of the first listed loop is edited."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(original, Path(scratch, "project"), symlinks=True, ignore=_not_copied))
        (folder / ".git").mkdir()
        costs = {YARDSTICK: measure([sys.executable, str(_HERE / "parse_all.py")], folder), COLD: measure(SCAN, folder)}
        measure(SCAN, folder)  # The copies were too new for their times to vouch for them.
        costs[RESCANS[0]] = measure(SCAN, folder)
        main = folder / (main_file or _first_loop(folder))
        main.with_name(f"added_for_a_benchmark{main.suffix}").write_text(edited(main.name, "", "added"))
        costs[RESCANS[1]] = measure(SCAN, folder)
        main.write_text(edited(main.name, main.read_text(encoding="utf-8"), "edited"), encoding="utf-8")
        costs[RESCANS[2]] = measure(SCAN, folder)
        return costs | {TYPING: _typing(main)}


def _not_copied(_folder: str, _names: list[str]) -> list[str]:
    return [".git", ".agentcap_cache", ".venv", "node_modules"]


def _first_loop(folder: Path) -> str:
    listed = subprocess.run(
        [*SCAN, "--list", "--format", "json", "--no-cache"], cwd=folder, capture_output=True, check=False
    )
    if not (loops := json.loads(listed.stdout or "{}").get("loops")):
        raise CommandFailed("a project has no agent loop; name a file to edit, as in FOLDER:FILE")
    return str(loops[0]["path"])


def _typing(path: Path) -> Cost:
    command = [sys.executable, "-m", "benchmarks.typing_in", str(path)]
    done = subprocess.run(command, cwd=_HERE.parent, capture_output=True, text=True, check=False)
    if done.returncode:
        raise CommandFailed(f"the language server's check failed: {done.stderr.strip().splitlines()[-1:]}")
    wall, cpu = map(float, done.stdout.split())
    return Cost(wall, cpu, 0)
