# outcome: runs-on
# hard-stop: 200
import asyncio

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.teams import RoundRobinGroupChat

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


writer = AssistantAgent("writer", Model(), tools=[shout])
critic = AssistantAgent("critic", Model())
inner = RoundRobinGroupChat([writer, critic], name="inner")  # expect: AGC001
team = RoundRobinGroupChat([inner, AssistantAgent("editor", Model())], max_turns=3)
asyncio.run(team.run(task="Go."))
