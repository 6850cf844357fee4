# outcome: stops 5
import math

from haystack.components.agents import Agent
from haystack.dataclasses import ChatMessage
from haystack.hooks.budget import TokenBudgetHook
from haystack.tools import tool

from _fakes import generator


@tool
def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


hooks = {"before_llm": [TokenBudgetHook(max_total_tokens=500)]}
agent = Agent(chat_generator=generator(), tools=[shout], max_agent_steps=math.inf, hooks=hooks)
agent.run(messages=[ChatMessage.from_user("Go.")])
