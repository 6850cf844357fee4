"""Measures agentcap on some projects, side by side with only parsing them, and prints Markdown tables."""

import argparse
import compileall
import os
import platform
import sys
from collections.abc import Iterable
from pathlib import Path

import flake8_agentcap
import js_bridge
from benchmarks import differential, generated, scans
from benchmarks.measuring import CommandFailed, Cost

_FLAKE8_RUNS = 5


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("projects", nargs="*", metavar="FOLDER[:FILE]", help="a project, and the file of its main loop")
    add("--generated", action="store_true", help="measure flake8 and growth, on generated files")
    add("--differential", action="store_true", help="only compare the findings with and without the index")
    options = parser.parse_args()
    projects = [(Path(folder).resolve(), file) for folder, _, file in (one.partition(":") for one in options.projects)]
    if not (projects or options.generated):
        parser.error("name a project, or give --generated")
    for folder, file in projects:
        if not folder.is_dir() or (file and not (folder / file).is_file()):
            parser.error(f"{folder / file} is not a {'file' if file else 'folder'}")
    if options.differential:
        return max([differential.report(folder) for folder, _ in projects], default=0)
    for package in (flake8_agentcap, js_bridge):  # as an installation has them
        compileall.compile_dir(package.__path__[0], quiet=1)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, {_load()}")
    try:
        if projects:
            _print_comparisons(_on_projects(projects))
        if options.generated:
            _print_comparisons([*generated.flake8(_FLAKE8_RUNS), *generated.growth()])
    except CommandFailed as error:
        print(f"benchmarks: error: {error}", file=sys.stderr)
        return 2
    print(f"\nAt the end: {_load()}")
    return 0


def _load() -> str:
    return f"load average {os.getloadavg()[0]:.1f}"


def _on_projects(projects: list[tuple[Path, str]]) -> list[generated.Comparison]:
    """Prints a row for each, and gives the sums."""
    cases = (scans.YARDSTICK, scans.COLD, *scans.RESCANS, scans.TYPING)
    print(f"\n| Seconds of wall / CPU time | {' | '.join(cases)} | Peak MB |\n{'|---' * (len(cases) + 2)}|")
    measured = []
    for folder, file in projects:
        measured.append(costs := scans.costs_of(folder, file or None))
        times = " | ".join(f"{costs[case].wall:.1f} / {costs[case].cpu:.1f}" for case in cases)
        print(f"| {folder.name} | {times} | {Cost.total(costs.values()).megabytes:.0f} |", flush=True)
    sums = {case: Cost.total(costs[case] for costs in measured) for case in cases}
    bases = dict.fromkeys((scans.COLD, scans.TYPING), scans.YARDSTICK) | dict.fromkeys(scans.RESCANS, scans.COLD)
    return [generated.Comparison(case, sums[case], sums[base], f"the {base.lower()}") for case, base in bases.items()]


def _print_comparisons(comparisons: Iterable[generated.Comparison]) -> None:
    print("\n| Case | Wall time | CPU time | Against | Wall ratio | CPU ratio |\n|---|---|---|---|---|---|")
    for case, cost, base, base_name in comparisons:
        ratios = f"{cost.wall / base.wall:.2f} | {cost.cpu / base.cpu:.2f}"
        print(f"| {case} | {cost.wall:.2f} s | {cost.cpu:.2f} s | {base_name} | {ratios} |", flush=True)


if __name__ == "__main__":
    raise SystemExit(main())
