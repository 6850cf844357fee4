"""Applies fixes to a file's text, and keeps only those that a new check shows to work."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from flake8_agentcap.cli.atomic import replace_file
from flake8_agentcap.cli.checker import UNREADABLE, Checker
from flake8_agentcap.cli.documents import Document, Documents
from flake8_agentcap.cli.fixing.splicing import edited
from flake8_agentcap.frontend import TextEdit, Uneditable, Unreadable
from flake8_agentcap.project.files import read_bytes
from flake8_agentcap.verdict import FileReport, Finding, Place

if TYPE_CHECKING:
    from flake8_agentcap.cli.baseline import Baseline

_CAP_CODES = ("AGC001", "AGC002", "AGC003", "AGC004")


class Repair(NamedTuple):
    before: Document
    after: Document
    fixed: int
    left: list[Finding]  # as they stand in `after`
    reasons: dict[Finding, str]  # why a fix that has edits was not made

    def place_before(self, place: Place) -> Place:
        """The line of `before` on which a place in `after` stood."""
        index = self.after.line_of(place) - 1
        for _, old, old_end, new, new_end in SequenceMatcher(None, self.before.lines, self.after.lines).get_opcodes():
            if new <= index < new_end:
                cell, line = self.before.source.locate(min(old + index - new + 1, max(old_end, old + 1)))
                return place._replace(cell=cell, line=line)
        return place


class _Draft(NamedTuple):
    document: Document
    report: FileReport


def repair_files(
    checker: Checker, findings: Sequence[Finding], documents: Documents, baseline: Baseline | None
) -> Iterator[Repair]:
    """A repair for each file in which one of the findings, which are in order, has a fix."""
    for path, group in groupby((finding for finding in findings if finding.fix), lambda finding: finding.place.path):
        if (document := documents.get(path)) is None:
            continue
        found = list(group)
        if any(finding.fix and finding.fix.edits for finding in found):
            yield repair(checker, document, baseline)
        else:
            yield Repair(document, document, 0, found, {})


def repair(checker: Checker, document: Document, baseline: Baseline | None = None) -> Repair:
    """Fixes that touch the same text wait for a further round. Each round removes a finding, so the rounds end."""
    draft = _Draft(document, checker.check_document(document))
    counts = []
    while True:
        findings = checker.selected(draft.report)
        if baseline is not None:
            findings = baseline.new(findings, Documents(draft.document))
        counts.append(sum(finding.code in _CAP_CODES for finding in findings))
        reasons: dict[Finding, str] = {}
        improved = _round(checker, draft, findings, reasons)
        if improved is None:
            return Repair(document, draft.document, counts[0] - counts[-1], findings, reasons)
        draft = improved


def repair_one(checker: Checker, document: Document, report: FileReport, finding: Finding) -> Document | None:
    improved = _round(checker, _Draft(document, report), [finding], {})
    return improved.document if improved else None


def save(repair: Repair, findings: Sequence[Finding]) -> Repair:
    """Writes a repair to its file. If that fails, gives one in which `findings` are left, with the reason."""
    before = repair.before
    try:
        if before.encoded() != read_bytes(before.path):
            reason = f"the file has changed meanwhile, or would not survive being saved as {before.encoding}"
        elif not os.access(before.path, os.W_OK):
            reason = "the file is read-only"
        else:
            replace_file(before.path, repair.after.encoded())
            return repair
    except OSError as error:
        reason = f"the file cannot be written: {error.strerror}"
    left = [finding for finding in findings if finding.place.path == before.path and finding.fix and finding.fix.edits]
    return Repair(before, before, 0, left, dict.fromkeys(left, reason))


def text_edits(document: Document, finding: Finding) -> list[TextEdit]:
    """Raises `Uneditable`."""
    try:
        return document.front_end.edit(document.source, finding.fix.edits) if finding.fix else []
    except Unreadable as error:
        raise Uneditable(error.cause) from None
    except RecursionError:
        raise Uneditable("the code is nested too deeply") from None


def _round(checker: Checker, draft: _Draft, findings: list[Finding], reasons: dict[Finding, str]) -> _Draft | None:
    plans = {}
    for finding in findings:
        if finding.code in _CAP_CODES and finding.fix and finding.fix.edits:
            try:
                plans[finding] = text_edits(draft.document, finding)
            except Uneditable as error:
                reasons[finding] = str(error)
    pending = [list(plans.items())] if plans else []
    while pending:
        batch = pending.pop()
        try:
            return _tried(checker, draft, batch)
        except Uneditable as error:
            if len(batch) == 1:
                reasons[batch[0][0]] = str(error)
            else:
                pending += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
    return None


def _tried(checker: Checker, draft: _Draft, plans: list[tuple[Finding, list[TextEdit]]]) -> _Draft:
    """The draft with as many of the fixes as do not collide. Raises `Uneditable` unless each cures its finding."""
    taken: dict[TextEdit, None] = {}  # Two fixes may add the same import.
    allowed = _faults(draft.report)
    for finding, edits in plans:
        if not any(_collide(edit, other) for edit in edits if edit not in taken for other in taken):
            taken |= dict.fromkeys(edits)
            allowed[finding.subject] -= 1
    document = edited(draft.document, list(taken))
    report = checker.check_document(document)
    if _unreadable_parts(report) > _unreadable_parts(draft.report):
        raise Uneditable("the changed code would not parse")
    if not _faults(report) <= allowed:
        raise Uneditable("the loop would still be reported after the change")
    return _Draft(document, report)


def _collide(one: TextEdit, other: TextEdit) -> bool:
    return one.start <= other.end and other.start <= one.end


def _faults(report: FileReport) -> Counter[str]:
    return Counter(finding.subject for finding in report.findings if finding.code in _CAP_CODES)


def _unreadable_parts(report: FileReport) -> int:
    return sum(finding.code == UNREADABLE for finding in report.findings)
