# outcome: stops 2
# A round robin reaches every participant, whatever the model says.
import asyncio

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.conditions import (
    SourceMatchTermination,
)
from autogen_agentchat.teams import RoundRobinGroupChat

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


writer = AssistantAgent("writer", Model(), tools=[shout])
critic = AssistantAgent("critic", Model())
stop = SourceMatchTermination(["critic"])
team = RoundRobinGroupChat([writer, critic], termination_condition=stop)
asyncio.run(team.run(task="Go."))
