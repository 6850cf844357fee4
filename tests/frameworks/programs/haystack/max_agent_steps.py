# outcome: stops 3
from haystack.components.agents import Agent
from haystack.dataclasses import ChatMessage
from haystack.tools import tool

from _fakes import generator


@tool
def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(chat_generator=generator(), tools=[shout], max_agent_steps=3)
agent.run(messages=[ChatMessage.from_user("Go.")])
