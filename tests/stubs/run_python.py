"""Runs each program against recording stubs, once for each value of its `FLAG`, and prints what happened as JSON.

Like the real frameworks, a client or a stream reads its options when it runs, not when it is made.
"""

import dataclasses
import json
import sys
import types
from pathlib import Path

events = []


@dataclasses.dataclass
class ClaudeAgentOptions:
    model: str | None = None
    cwd: str | None = None
    disallowed_tools: list = dataclasses.field(default_factory=list)
    max_turns: int | None = None


def record(given, cap):
    rest = {key: value for key, value in given.items() if key != cap}
    events.append({"run": json.loads(json.dumps(rest)), "cap": given.get(cap)})


def query(*, prompt, options=None):
    options = options or ClaudeAgentOptions()
    record({"class": type(options).__name__, "prompt": prompt, **vars(options)}, "max_turns")
    yield


class ClaudeSDKClient:
    def __init__(self, options=None):
        self.options = options

    def __iter__(self):
        return query(prompt="", options=self.options)


class Agent:
    def __init__(self, *_, **__):
        pass

    def invoke(self, state, config=None):
        record({"state": state, **(config or {})}, "recursion_limit")

    def stream(self, state, config=None):
        yield self.invoke(state, config)


class Runner:
    @staticmethod
    def run_sync(_agent, prompt, max_turns=10, **rest):
        record({"prompt": prompt, "max_turns": max_turns, **rest}, "max_turns")


for name in ("agents", "claude_agent_sdk", "langchain", "langchain.agents"):
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(ClaudeAgentOptions=ClaudeAgentOptions, ClaudeSDKClient=ClaudeSDKClient, query=query)
    vars(sys.modules[name]).update(Agent=Agent, Runner=Runner, create_agent=Agent)

traces = {}
for path in sys.argv[1:]:
    for flag in (False, True):
        exec(Path(path).read_text(), {"FLAG": flag, "note": lambda *seen: events.append({"note": repr(seen)})})
    traces[path] = events.copy()
    events.clear()
print(json.dumps(traces))
