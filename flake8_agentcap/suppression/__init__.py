"""Sets aside the findings that a file's comments silence, for the command and the plugin alike."""

from flake8_agentcap.frontend import FrontEnd
from flake8_agentcap.settings import Settings
from flake8_agentcap.source import Source
from flake8_agentcap.suppression.audit import audit
from flake8_agentcap.suppression.directives import Directives
from flake8_agentcap.verdict import FileReport


def with_suppressions(report: FileReport, source: Source, front_end: FrontEnd, settings: Settings) -> FileReport:
    directives = Directives(source, front_end)
    found = {finding: list(directives.silencing(finding)) for finding in report.findings}
    if settings.audit_suppressions:
        silenced = {(directive.line, finding.code) for finding in found for directive in found[finding]}
        is_whole = all(finding.code != "AGC901" for finding in found)
        faults = audit(directives, silenced if is_whole else None, settings)
        found |= {finding: list(directives.silencing(finding)) for finding in faults}
    if settings.ignore_noqa:
        return report._replace(findings=tuple(found))
    return report._replace(
        findings=tuple(finding for finding, by in found.items() if not by),
        suppressed=tuple(finding._replace(justification=by[0].reason) for finding, by in found.items() if by),
    )
