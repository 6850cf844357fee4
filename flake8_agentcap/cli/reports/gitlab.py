"""`--format gitlab`: a Code Quality report."""

from collections.abc import Sequence

from flake8_agentcap.cli.documents import Documents
from flake8_agentcap.cli.reports import annotations, json
from flake8_agentcap.verdict import Finding


def render(findings: Sequence[Finding], documents: Documents) -> str:
    return json.dumps([_issue(*pair, documents) for pair in annotations.with_fingerprints(findings)])


def _issue(finding: Finding, fingerprint: str, documents: Documents) -> dict[str, object]:
    spot = annotations.spot(finding.place, documents)
    return {
        "description": f"{finding.code} {spot.prefix}{finding.message}",
        "check_name": finding.code,
        "fingerprint": fingerprint,
        "severity": "major" if annotations.is_error(finding) else "minor",
        "location": {"path": spot.path, "lines": {"begin": spot.line}},
    }
