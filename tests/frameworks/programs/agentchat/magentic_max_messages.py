# outcome: stops
import asyncio

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.conditions import MaxMessageTermination
from autogen_agentchat.teams import MagenticOneGroupChat

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


writer = AssistantAgent("writer", Model(), tools=[shout])
critic = AssistantAgent("critic", Model())
team = MagenticOneGroupChat([writer, critic], Model(), max_turns=None, termination_condition=MaxMessageTermination(4))
asyncio.run(team.run(task="Go."))
