from collections.abc import Iterator

from flake8_agentcap.analysis.file_analysis import FileAnalysis
from flake8_agentcap.analysis.tools.isolation import unisolated
from flake8_agentcap.analysis.tools.sinks import RUNS
from flake8_agentcap.rules.rule import at_hazard, finding, rule
from flake8_agentcap.semantic import syntax
from flake8_agentcap.verdict import Finding, Verdict


@rule("AGC104", "unsandboxed-execution")
def unsandboxed_execution(analysis: FileAnalysis) -> Iterator[Finding]:
    """Commands or code that a model writes run on the host, with neither sandbox nor approval.

    A framework's isolation is switched off in the source, or a tool hands its argument to a shell, `exec` or `eval`,
    or saves it and runs it. That holds for a tool that a hand-written loop dispatches, too. Approval counts only if a
    "no" stops this tool, and an allow list only if it admits no interpreter.

    ```python
    import subprocess
    from agents import function_tool

    @function_tool
    def shell(command: str):  # AGC104
        return subprocess.run(command, shell=True, capture_output=True, text=True).stdout
    ```

    ```typescript
    import { query } from "@anthropic-ai/claude-agent-sdk";

    const options = { maxTurns: 20, permissionMode: "bypassPermissions" };
    export const repair = (prompt) => query({ prompt, options }); // AGC104
    ```

    Use instead:

    ```python
    import subprocess
    from agents import function_tool

    @function_tool(needs_approval=True)
    def shell(command: str):
        return subprocess.run(command, shell=True, capture_output=True, text=True).stdout
    ```

    ```typescript
    import { query } from "@anthropic-ai/claude-agent-sdk";

    const options = { maxTurns: 20, permissionMode: "bypassPermissions", sandbox: { enabled: true } };
    export const repair = (prompt) => query({ prompt, options });
    ```

    Only a sandbox that the call shows counts. For code that always runs in a container, use `noqa` or
    `per-file-ignores`. A bypass that the user must opt in to is not reported, but one that any caller passes is, and
    so is an approval callback that allows everything. `--strict` also reports a pre-approved shell, such as
    `allowedTools: ["Bash"]`.
    """
    for call, scope, spec in unisolated(analysis.program, analysis.calls):
        what = spec.what or f"`{syntax.spelled(call.callee)}`"
        message = f"{what} lets the model run commands on the host with no approval; {spec.instead}"
        yield finding("AGC104", call, scope, message, spec.framework.name, Verdict.SAFE)
    for hazard in analysis.hazards:
        if hazard.is_open and hazard.effect.kind == RUNS:
            # JavaScript's `eval` may well run in a browser.
            is_in_process = hazard.scope.module.language != "python" and hazard.effect.how.endswith(
                ("`eval`", "`Function`")
            )
            where = "in the program itself" if is_in_process else "on the host"
            yield at_hazard("AGC104", hazard, f"{where}; run it in a sandbox or ask a person first")
