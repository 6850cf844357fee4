from collections.abc import Iterator

from flake8_agentcap.analysis.file_analysis import FileAnalysis
from flake8_agentcap.rules.rule import at_loop, rule
from flake8_agentcap.semantic import syntax
from flake8_agentcap.verdict import Bound, Finding


@rule("AGC005", "restarted-cap")
def restarted_cap(analysis: FileAnalysis) -> Iterator[Finding]:
    """An outer loop starts a capped run again and again.

    Each run's cap starts from zero, so it bounds nothing when a loop with no bound of its own catches the limit error,
    resumes every interrupt with no person, runs the agent for ever on the same input, or resends automatically. The
    same holds for a run that starts itself with no depth or count: from one of its tools, from a callback when it
    finishes, or through a queue that its own answers feed.

    ```python
    from agents import MaxTurnsExceeded, Runner

    def finish(agent, text):
        while True:  # AGC005
            try:
                return Runner.run_sync(agent, text, max_turns=5)
            except MaxTurnsExceeded:
                print("starting over")
    ```

    ```typescript
    import { MaxTurnsExceededError, run } from "@openai/agents";

    export async function finish(agent, text) {
      while (true) { // AGC005
        try {
          return await run(agent, text, { maxTurns: 5 });
        } catch (error) {
          if (!(error instanceof MaxTurnsExceededError)) throw error;
        }
      }
    }
    ```

    Use instead:

    ```python
    from agents import MaxTurnsExceeded, Runner

    def finish(agent, text):
        for _ in range(3):
            try:
                return Runner.run_sync(agent, text, max_turns=5)
            except MaxTurnsExceeded:
                print("starting over")
    ```

    ```typescript
    import { MaxTurnsExceededError, run } from "@openai/agents";

    export async function finish(agent, text) {
      for (let attempt = 0; attempt < 3; attempt++) {
        try {
          return await run(agent, text, { maxTurns: 5 });
        } catch (error) {
          if (!(error instanceof MaxTurnsExceededError)) throw error;
        }
      }
    }
    ```

    A loop that waits for a person, a queue or a request on every lap is not reported, nor is a test's loop on a fake
    model.
    """
    for loop in analysis.hand_loops:
        if loop.bound is not Bound.NONE or not loop.asks.is_run or loop.excess is not None:
            continue
        if loop.kind == "resend":
            message = (
                f"`{loop.detail}` resends with no count, so the server's cap starts again each time; count the resends"
            )
        else:
            run = syntax.spelled(loop.asks.expr.node)
            remedy = loop.detail if loop.kind == "retry" else "count the restarts or set a deadline"
            flaw = f" ({loop.detail})" if loop.detail and loop.kind != "retry" else ""
            message = f"this {loop.kind} starts `{run}` again with no bound{flaw}, so no cap of the run holds; {remedy}"
        yield at_loop("AGC005", loop, message)
