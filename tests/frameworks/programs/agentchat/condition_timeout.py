# outcome: stops
import asyncio

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.conditions import (
    TimeoutTermination,
)
from autogen_agentchat.teams import RoundRobinGroupChat

from _fakes import Model


async def shout(word: str) -> str:
    """Put a word in capitals, slowly."""
    await asyncio.sleep(0.1)
    return word.upper()


writer = AssistantAgent("writer", Model(), tools=[shout])
critic = AssistantAgent("critic", Model())
stop = TimeoutTermination(2)
team = RoundRobinGroupChat([writer, critic], termination_condition=stop)
asyncio.run(team.run(task="Go."))
