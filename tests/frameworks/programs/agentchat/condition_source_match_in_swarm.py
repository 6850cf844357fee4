# outcome: runs-on
import asyncio

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.conditions import (
    SourceMatchTermination,
)
from autogen_agentchat.teams import Swarm

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


writer = AssistantAgent("writer", Model(), tools=[shout], handoffs=["critic"])
critic = AssistantAgent("critic", Model())
team = Swarm([writer, critic], termination_condition=SourceMatchTermination(["critic"]))  # expect: AGC001
asyncio.run(team.run(task="Go."))
