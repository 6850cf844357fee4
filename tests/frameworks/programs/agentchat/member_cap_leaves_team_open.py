# outcome: runs-on
# hard-stop: 200
# The option bounds one turn of one member, which is what it is for.
import asyncio

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.teams import RoundRobinGroupChat

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


writer = AssistantAgent("writer", Model(), tools=[shout], max_tool_iterations=3)
critic = AssistantAgent("critic", Model())
team = RoundRobinGroupChat([writer, critic])  # expect: AGC001
asyncio.run(team.run(task="Go."))
