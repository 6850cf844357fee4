# outcome: refused A termination condition is required for cyclic graphs
import asyncio

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.teams import DiGraphBuilder, GraphFlow

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


writer = AssistantAgent("writer", Model(), tools=[shout])
critic = AssistantAgent("critic", Model())
editor = AssistantAgent("editor", Model())
builder = DiGraphBuilder().add_node(writer).add_node(critic).add_node(editor).set_entry_point(writer)
builder.add_edge(writer, critic).add_edge(critic, writer, condition=lambda message: "APPROVE" not in message.to_text())
builder.add_edge(critic, editor, condition=lambda message: "APPROVE" in message.to_text())
team = GraphFlow([writer, critic, editor], builder.build())
asyncio.run(team.run(task="Go."))
