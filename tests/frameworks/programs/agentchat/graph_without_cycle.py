# outcome: stops 2
import asyncio

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.teams import DiGraphBuilder, GraphFlow

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


writer = AssistantAgent("writer", Model(), tools=[shout])
critic = AssistantAgent("critic", Model())
builder = DiGraphBuilder().add_node(writer).add_node(critic).add_edge(writer, critic)
team = GraphFlow([writer, critic], builder.build())
asyncio.run(team.run(task="Go."))
