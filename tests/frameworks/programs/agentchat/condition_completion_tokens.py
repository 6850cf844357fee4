# outcome: stops 5
import asyncio

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.conditions import (
    TokenUsageTermination,
)
from autogen_agentchat.teams import RoundRobinGroupChat

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


writer = AssistantAgent("writer", Model(), tools=[shout])
critic = AssistantAgent("critic", Model())
stop = TokenUsageTermination(max_completion_token=50)
team = RoundRobinGroupChat([writer, critic], termination_condition=stop)
asyncio.run(team.run(task="Go."))
