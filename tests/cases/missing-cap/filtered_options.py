from agents import Runner
from claude_agent_sdk import ClaudeAgentOptions, query


def options_with(**given):
    return ClaudeAgentOptions(**{key: value for key, value in given.items() if value is not None})


query(prompt="Go", options=options_with(cwd=None, model="opus"))  # expect: AGC001
query(prompt="Go", options=options_with(cwd=None, max_turns=None))  # expect: AGC001
query(prompt="Go", options=options_with(cwd=None, max_turns=8))

OFF = {"max_turns": None}
Runner.run_sync(agent, "Go", **{key: value for key, value in OFF.items() if value})
Runner.run_sync(agent, "Go", **{key: value for key, value in OFF.items() if key in known()})
Runner.run_sync(agent, "Go", **{key: value or 8 for key, value in OFF.items() if key})


def without_the_cap(**given):
    given.pop("max_turns")
    return Runner.run_sync(agent, "Go", **given)


without_the_cap(max_turns=None)
