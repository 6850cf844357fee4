# outcome: stops 0
from haystack.components.agents import Agent
from haystack.dataclasses import ChatMessage
from haystack.tools import tool

from _fakes import generator


@tool
def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(chat_generator=generator(), tools=[shout], max_agent_steps=0)
agent.run(messages=[ChatMessage.from_user("Go.")])
