"""`--format github`: workflow commands, which GitHub Actions shows as annotations."""

from collections.abc import Sequence

from flake8_agentcap.cli.console import plain
from flake8_agentcap.cli.documents import Documents
from flake8_agentcap.cli.reports import annotations, text
from flake8_agentcap.verdict import Finding

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(findings: Sequence[Finding], documents: Documents) -> str:
    return "".join(_command(finding, documents) for finding in findings)


def _command(finding: Finding, documents: Documents) -> str:
    spot = annotations.spot(finding.place, documents)
    properties: dict[str, object] = {"file": spot.path, "line": spot.line}
    if spot.columns is not None:
        properties |= {"col": spot.columns[0], "endColumn": spot.columns[1]}
    properties["title"] = f"agentcap ({finding.code})"
    written = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    # The job's log shows only the message, so that repeats the place.
    message = f"{text.location(finding.place)}: {finding.code} {finding.message}".translate(_IN_MESSAGE)
    return plain(f"::{'error' if annotations.is_error(finding) else 'warning'} {written}::{message}") + "\n"
