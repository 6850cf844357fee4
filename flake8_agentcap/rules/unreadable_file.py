from collections.abc import Iterator

from flake8_agentcap.analysis.survey import Survey
from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.rules.rule import rule
from flake8_agentcap.verdict import Finding, Place, Verdict


@rule("AGC901", "unreadable-file")
def unreadable_file(survey: Survey) -> Iterator[Finding]:
    """A file that may hold an agent could not be checked.

    It cannot be opened; or it names a framework and cannot be decoded or parsed, or is past a limit of size or nesting.
    Without this finding, exit status 0 would not mean that every file was read. Repair the file, or `exclude` it.

    ```typescript
    import { query } from "@anthropic-ai/claude-agent-sdk";

    const run = query({ prompt: "Tidy up", options: { maxTurns: ; // AGC901
    ```
    """
    top = survey.program.top
    source, candidates = top.module.source, survey.candidates
    if not top.module.damaged:
        return
    lines = source.text.split("\n")
    seen = {call.line for call, _ in survey.calls}
    for first, last in top.module.damaged:
        hidden = (number for number in range(first, last + 1) if number not in seen and number <= len(lines))
        if candidates is None or any(candidates.may_matter(lines[number - 1]) for number in hidden):
            cell, line = source.locate(first)
            yield as_finding(top.path, Unreadable("its syntax cannot be parsed here", line, 1, cell))
            return


def as_finding(path: str, error: Unreadable) -> Finding:
    place = Place(path, error.line, error.column, error.cell)
    return Finding(place, "AGC901", f"the file could not be checked: {' '.join(error.cause.split())}", "", Verdict.SAFE)
