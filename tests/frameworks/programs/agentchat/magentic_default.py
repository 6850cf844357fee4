# outcome: stops 45
# Two calls a turn, two to plan and one for the closing answer.
import asyncio

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.teams import MagenticOneGroupChat

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


writer = AssistantAgent("writer", Model(), tools=[shout])
critic = AssistantAgent("critic", Model())
team = MagenticOneGroupChat([writer, critic], Model())
asyncio.run(team.run(task="Go."))
