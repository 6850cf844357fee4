# outcome: runs-on
import asyncio

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.conditions import (
    TextMentionTermination,
)
from autogen_agentchat.teams import RoundRobinGroupChat

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


writer = AssistantAgent("writer", Model(), tools=[shout])
critic = AssistantAgent("critic", Model())
stop = TextMentionTermination("APPROVE")
team = RoundRobinGroupChat([writer, critic], termination_condition=stop)  # expect: AGC001
asyncio.run(team.run(task="Go."))
