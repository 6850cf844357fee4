"""`--format json`."""

import json
from collections.abc import Sequence

from flake8_agentcap.cli.documents import Documents, shown
from flake8_agentcap.verdict import Finding, Place

VERSION = 1


def render(findings: Sequence[Finding], _documents: Documents) -> str:
    return dumps({"version": VERSION, "findings": [_finding(finding) for finding in findings]})


def dumps(value: object) -> str:
    return json.dumps(value, indent=2, allow_nan=False) + "\n"


def place_fields(place: Place) -> dict[str, object]:
    cell = {} if place.cell is None else {"cell": place.cell}
    return {"path": shown(place.path), **cell, "line": place.line, "column": place.column}


def _finding(finding: Finding) -> dict[str, object]:
    return {
        **place_fields(finding.place),
        "code": finding.code,
        "message": finding.message,
        "framework": finding.framework,
        "verdict": finding.verdict,
        "related": [{**place_fields(step.place), "message": step.note} for step in finding.related],
    }
