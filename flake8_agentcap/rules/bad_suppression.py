from collections.abc import Iterable

from flake8_agentcap.analysis.file_analysis import FileAnalysis
from flake8_agentcap.rules.rule import rule
from flake8_agentcap.verdict import Finding


@rule("AGC902", "bad-suppression")
def bad_suppression(_analysis: FileAnalysis) -> Iterable[Finding]:
    """A suppression silences nothing, names an unknown code, or gives no reason.

    It is reported only with `audit-suppressions`, for `agentcap: ignore[...]` and for a `noqa` that names an AGC code.
    An idle suppression would hide the next fault on that line, and one with no reason cannot be reviewed.

    ```python
    from agents import Runner

    # agentcap: ignore[AGC002] the scheduler kills this job after an hour  # AGC902
    result = Runner.run_sync(agent, "Tidy up", max_turns=20)
    ```

    ```typescript
    import { query } from "@anthropic-ai/claude-agent-sdk";

    // agentcap: ignore[AGC010] the scheduler kills this job after an hour // AGC902
    const run = query({ prompt: "Tidy up", options: { maxTurns: 20 } });
    ```

    Use instead:

    ```python
    from agents import Runner

    # agentcap: ignore[AGC002] the scheduler kills this job after an hour
    result = Runner.run_sync(agent, "Tidy up", max_turns=None)
    ```

    ```typescript
    import { query } from "@anthropic-ai/claude-agent-sdk";

    // agentcap: ignore[AGC001] the scheduler kills this job after an hour
    const run = query({ prompt: "Tidy up" });
    ```

    A suppression of a rule that is off, such as AGC007 without `strict`, does not count as idle.
    """
    return ()  # It needs every other rule's findings, so `suppression.audit` raises it afterwards.
