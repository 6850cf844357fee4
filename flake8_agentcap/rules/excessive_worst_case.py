from collections.abc import Iterator

from flake8_agentcap.analysis.file_analysis import FileAnalysis
from flake8_agentcap.analysis.loops.hand_loop import HandLoop
from flake8_agentcap.rules.rule import finding, named, rule
from flake8_agentcap.verdict import Finding, Related

_MAX_TRAIL = 8


@rule("AGC009", "excessive-worst-case")
def excessive_worst_case(analysis: FileAnalysis) -> Iterator[Finding]:
    """One start of a loop can make more model calls than your policy allows.

    It is reported only with the `max-calls` setting; the examples assume `max-calls = 500`. Caps multiply: each of
    these runs is capped, but the loop around it starts a thousand of them.

    ```python
    from agents import Runner

    def polish(agent, text):
        for _ in range(1000):  # AGC009
            text = Runner.run_sync(agent, text, max_turns=50).final_output
    ```

    ```typescript
    import { run } from "@openai/agents";

    export async function polish(agent, text) {
      for (let i = 0; i < 1000; i++) { // AGC009
        text = (await run(agent, text, { maxTurns: 50 })).finalOutput;
      }
    }
    ```

    Use instead:

    ```python
    from agents import Runner

    def polish(agent, text):
        for _ in range(10):
            text = Runner.run_sync(agent, text, max_turns=50).final_output
    ```

    ```typescript
    import { run } from "@openai/agents";

    export async function polish(agent, text) {
      for (let i = 0; i < 10; i++) {
        text = (await run(agent, text, { maxTurns: 50 })).finalOutput;
      }
    }
    ```

    Only the outermost such loop is reported; `--list --show-source` shows how its number adds up. Where no number is
    proven, the figure for one tool call a turn, or for one element of a list, is compared instead. A loop with no
    figure at all is not reported.
    """
    if (allowed := analysis.settings.max_calls) is None:
        return
    from flake8_agentcap.analysis.worst_case import excess, sums

    for loop, whole, *_ in excess.outermost(analysis):
        if isinstance(loop, HandLoop):
            node, name, framework, bound = loop.node, f"this {loop.kind}", loop.asks.framework, loop.bound
        else:
            judgement = loop.judgement
            node, name, framework, bound = loop.call, named(loop), judgement.use.spec.framework.name, judgement.bound
        proviso = f", even if {whole.assumes[0]}" if whole.assumes else ""
        message = (
            f"{name} can make {whole.calls:,} model calls{proviso}, and `max-calls` is {allowed:,}; "
            "lower its cap, or that of a loop within or around it"
        )
        steps = sums.as_worst_case(whole).steps[:_MAX_TRAIL]
        trail = (Related(step.place, f"{sums.counted(step.calls or 0, 'call')}: {step.note}") for step in steps)
        found = finding("AGC009", node, loop.scope, message, framework, bound.verdict, *trail)
        yield found._replace(excess=(("calls", whole.calls),))
