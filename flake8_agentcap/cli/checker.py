"""Checks one file with the settings nearest to it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from flake8_agentcap import settings
from flake8_agentcap.cli.documents import FRONT_ENDS, SUFFIXES, Document, Documents, is_source
from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.project.files import Probe, Walker, is_manifest
from flake8_agentcap.settings import Settings
from flake8_agentcap.verdict import FileReport, Finding, Place, Verdict

if TYPE_CHECKING:
    from flake8_agentcap.engine import Engine

UNREADABLE = "AGC901"


def unreadable(path: str, cause: str, line: int = 1, column: int = 1, cell: int | None = None) -> FileReport:
    message = f"the {'folder' if os.path.isdir(path) else 'file'} could not be checked: {cause}"
    return FileReport((Finding(Place(path, line, column, cell), UNREADABLE, message, "", Verdict.SAFE),))


class Checker:
    """Its engines remember files, so it serves only until one changes."""

    def __init__(self, overrides: Mapping[str, Any], lists_loops: bool = False) -> None:
        self.overrides, self.lists_loops = overrides, lists_loops
        self.walker = Walker(_affects_results)
        self._settings: dict[str, Settings] = {}
        self._engines: dict[Settings, Engine] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A spawned worker makes its own engines."""
        return vars(self) | {"_engines": {}, "walker": Walker(_affects_results)}

    def take_probes(self) -> tuple[Probe, ...]:
        """Where imports, versions and data were looked for since the last call. The cache depends on it."""
        probes = tuple(self.walker.probes)
        self.walker.probes.clear()
        return probes

    def settings_in(self, folder: str, may_have_own: bool = True) -> Settings:
        if (found := self._settings.get(folder)) is None:
            parent, name = os.path.split(folder)
            own = settings.read_folder(folder) if may_have_own else None
            inherits = own is None and name
            found = self.settings_in(parent) if inherits else (own or Settings())._replace(**self.overrides)
            self._settings[folder] = found
        return found

    def settings_for(self, path: str) -> Settings:
        return self.settings_in(path.rpartition(os.sep)[0] or os.sep)

    def engine(self, chosen: Settings) -> Engine:
        if chosen not in self._engines:
            from flake8_agentcap.engine import Engine

            self._engines[chosen] = Engine(chosen, FRONT_ENDS, lists_loops=self.lists_loops, walker=self.walker)
        return self._engines[chosen]

    def is_relevant(self, path: str) -> bool:
        return not path.endswith(SUFFIXES) or self.engine(self.settings_for(path)).is_relevant(path)

    def check(self, path: str, data: bytes | None = None) -> FileReport:
        """A file's report, without what `noqa` silences. `data` stands in for its content."""
        if data is None and path.endswith(SUFFIXES):
            return _without_noqa(self.engine(self.settings_for(path)).check(path), path, Documents())
        try:
            return self.check_document(Document.read(path, data))
        except Unreadable as error:
            return unreadable(path, error.cause, error.line, error.column, error.cell)

    def check_document(self, document: Document) -> FileReport:
        report = self.engine(self.settings_for(document.path)).check(document.name, document.text)
        if document.name != document.path:
            report = _renamed(report, document.name, document.path)
        return _without_noqa(report, document.path, Documents(document))

    def selected(self, report: FileReport) -> list[Finding]:
        """The findings that `select`, `ignore` and `per-file-ignores` let through."""
        return [
            finding
            for finding in report.findings
            if self.settings_for(finding.place.path).reports(finding.code, finding.place.path)
        ]


def _affects_results(name: str) -> bool:
    """The cache watches manifests too, and shares the walk."""
    return is_source(name) or is_manifest(name) or name.endswith((".txt", ".in", "agentcap.toml"))


def _without_noqa(report: FileReport, path: str, documents: Documents) -> FileReport:
    if not report.findings or (document := documents.get(path)) is None:
        return report
    from flake8_agentcap.cli.noqa import unsuppressed

    return report._replace(findings=unsuppressed(report.findings, document))


def _renamed(report: FileReport, name: str, path: str) -> FileReport:
    def moved(place: Place) -> Place:
        return place._replace(path=path) if place.path == name else place

    findings = tuple(
        finding._replace(
            place=moved(finding.place),
            related=tuple(step._replace(place=moved(step.place)) for step in finding.related),
        )
        for finding in report.findings
    )
    return report._replace(findings=findings, loops=tuple(row._replace(place=moved(row.place)) for row in report.loops))
