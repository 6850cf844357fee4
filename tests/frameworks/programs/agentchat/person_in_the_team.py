# outcome: pauses 1
import asyncio
import os
import sys

from autogen_agentchat.agents import AssistantAgent, UserProxyAgent
from autogen_agentchat.teams import RoundRobinGroupChat

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


def ask(prompt):
    os._exit(0)  # The run has come to the person.


writer = AssistantAgent("writer", Model(), tools=[shout])
team = RoundRobinGroupChat([writer, UserProxyAgent("person", input_func=ask)])
asyncio.run(team.run(task="Go."))
sys.exit("nobody was asked")
