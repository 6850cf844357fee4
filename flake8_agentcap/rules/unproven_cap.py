from collections.abc import Iterator

from flake8_agentcap.analysis.file_analysis import FileAnalysis
from flake8_agentcap.rules.rule import at_loop, at_site, named, rule
from flake8_agentcap.verdict import Bound, Finding


@rule("AGC007", "unproven-cap")
def unproven_cap(analysis: FileAnalysis) -> Iterator[Finding]:
    """A loop may have a cap, but the source does not show it.

    The value can be absent, comes from outside the project, or is a cancel signal that no timer fires. Such loops are
    quiet by default, since a false alarm costs more than a miss. `--strict` reports them, with the reason.
    A branch that writes an off value, or whole options with no cap, is no such doubt: it gets AGC001 to AGC004.

    ```python
    from claude_agent_sdk import query

    def ask(prompt, options):
        return query(prompt=prompt, options=options)  # AGC007
    ```

    ```typescript
    import { query } from "@anthropic-ai/claude-agent-sdk";

    export const ask = (prompt, options) => query({ prompt, options }); // AGC007
    ```

    Use instead:

    ```python
    from dataclasses import replace
    from claude_agent_sdk import query

    def ask(prompt, options):
        return query(prompt=prompt, options=replace(options, max_turns=30))
    ```

    ```typescript
    import { query } from "@anthropic-ai/claude-agent-sdk";

    export const ask = (prompt, options) => query({ prompt, options: { ...options, maxTurns: 30 } });
    ```
    """
    if not analysis.settings.strict:
        return
    for site in analysis.sites:
        cause = site.judgement.cause
        if site.judgement.bound is Bound.UNPROVEN and not site.judgement.is_scripted:
            what = f"`{cause.label}`" if cause.label else "a cap"
            yield at_site("AGC007", site, f"{what} of {named(site)} cannot be proven: {cause.note}")
    for loop in analysis.hand_loops:
        if loop.bound is Bound.UNPROVEN and not loop.is_scripted:
            yield at_loop("AGC007", loop, f"a cap of this {loop.kind} cannot be proven: {loop.detail}")
