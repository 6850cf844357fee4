import asyncio

from agents import Runner
from claude_agent_sdk import ClaudeAgentOptions, query


def lifted(agent, deep):
    return Runner.run_sync(agent, "go", max_turns=None if deep else 20)  # expect: AGC002


def chosen(cheap):
    options = ClaudeAgentOptions(max_turns=3) if cheap else ClaudeAgentOptions(model="opus")
    return query(prompt="go", options=options)  # expect: AGC001


def filled_in(agent, deep):
    limit = None if deep else 20
    if limit is None:
        limit = 200
    return Runner.run_sync(agent, "go", max_turns=limit)


def refused(agent, deep):
    limit = None if deep else 20
    if limit is None:
        raise ValueError("no limit")
    return Runner.run_sync(agent, "go", max_turns=limit)


def asserted(agent, deep):
    limit = None if deep else 20
    assert limit
    return Runner.run_sync(agent, "go", max_turns=limit)


async def timed(agent, deep):
    async with asyncio.timeout(60):
        return await Runner.run(agent, "go", max_turns=None if deep else 20)


def optional(cheap):
    options = ClaudeAgentOptions()
    if cheap:
        options.max_turns = 3
    return query(prompt="go", options=options)
