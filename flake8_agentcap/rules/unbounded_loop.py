from collections.abc import Iterator

from flake8_agentcap.analysis.file_analysis import FileAnalysis
from flake8_agentcap.rules.rule import at_loop, rule
from flake8_agentcap.verdict import Bound, Finding


@rule("AGC006", "unbounded-loop")
def unbounded_loop(analysis: FileAnalysis) -> Iterator[Finding]:
    """A hand-written loop calls a model, and only the model or an error can end it.

    This covers `while`, `do…while`, `for (;;)`, `itertools.count`, recursion, and retry decorators with no stop that
    retry on the answer. A bound counts when it holds on every way round the loop: a counter, a deadline, a running
    cost, a once-only flag or the length of a growing history, wherever it is kept and whichever helper tests it. A
    counter that never advances, is reset, moves the wrong way or is skipped does not, and the message says which.

    ```python
    from openai import OpenAI

    def solve(history):
        while True:  # AGC006
            reply = OpenAI().chat.completions.create(model="gpt-4o", messages=history).choices[0].message
            if not reply.tool_calls:
                return reply.content
            history.append(reply)
    ```

    ```typescript
    import OpenAI from "openai";

    export async function solve(messages) {
      while (true) { // AGC006
        const { choices } = await new OpenAI().chat.completions.create({ model: "gpt-4o", messages });
        if (!choices[0].message.tool_calls) return choices[0].message.content;
        messages.push(choices[0].message);
      }
    }
    ```

    Use instead:

    ```python
    from openai import OpenAI

    def solve(history):
        for _ in range(30):
            reply = OpenAI().chat.completions.create(model="gpt-4o", messages=history).choices[0].message
            if not reply.tool_calls:
                return reply.content
            history.append(reply)
        raise RuntimeError("no answer after 30 turns")
    ```

    ```typescript
    import OpenAI from "openai";

    export async function solve(messages) {
      for (let turn = 0; turn < 30; turn++) {
        const { choices } = await new OpenAI().chat.completions.create({ model: "gpt-4o", messages });
        if (!choices[0].message.tool_calls) return choices[0].message.content;
        messages.push(choices[0].message);
      }
    }
    ```

    Not reported: a loop that waits for a person or for new work on every lap, pagination, retries on transport errors
    alone, and a test's loop on a fake model. A stop flag that other code sets makes the loop `unproven`. A flag, file
    or history that only the loop changes is the model's decision, and a question on some laps only is no bound.
    """
    for loop in analysis.hand_loops:
        if loop.bound is Bound.NONE and not loop.asks.is_run and loop.excess is None:
            remedy = loop.detail if loop.kind == "retry" else "leave on a turn counter or a deadline"
            flaw = f" ({loop.detail})" if loop.detail and loop.kind != "retry" else ""
            yield at_loop("AGC006", loop, f"only the model or an error can end this {loop.kind}{flaw}; {remedy}")
