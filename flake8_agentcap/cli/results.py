"""The reports of all the files in a scan."""

from argparse import Namespace
from collections.abc import Iterable
from contextlib import closing
from typing import NamedTuple

from flake8_agentcap.cli.checker import Checker
from flake8_agentcap.cli.discovery import Targets
from flake8_agentcap.cli.documents import shown
from flake8_agentcap.cli.progress import Progress
from flake8_agentcap.cli.workers import check_files
from flake8_agentcap.verdict import FileReport, Finding, Place


class Results(NamedTuple):
    reports: dict[str, FileReport]  # only for the files that may hold an agent
    bugs: list[str]

    def findings(self, checker: Checker) -> list[Finding]:
        return in_order(finding for report in self.reports.values() for finding in checker.selected(report))


def collect(checker: Checker, targets: Targets, options: Namespace) -> Results:
    results = Results(dict(targets.unopened), [])
    relevant = [path for path in targets.files if checker.is_relevant(path)]
    with Progress(len(relevant)) as progress, closing(check_files(checker, relevant, options.jobs)) as outcomes:
        for outcome in outcomes:
            results.reports[outcome.path] = outcome.report
            if outcome.bug:
                results.bugs.append(f"{shown(outcome.path)}: {outcome.bug}")
            progress.advance()
    return results


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (position(finding.place), finding.code, finding.message))


def position(place: Place) -> tuple[str, int, int, int]:
    return shown(place.path), place.cell or 0, place.line, place.column
