# outcome: runs-on
import math

from haystack.components.agents import Agent
from haystack.dataclasses import ChatMessage
from haystack.tools import tool

from _fakes import generator


@tool
def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(chat_generator=generator(), tools=[shout], max_agent_steps=math.inf)  # expect: AGC002
agent.run(messages=[ChatMessage.from_user("Go.")])
