# outcome: stops 1
from agno.agent import Agent
from agno.tools import tool

from _fakes import model


@tool(stop_after_tool_call=True)
def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(model=model(), tools=[shout])
agent.run("Go.")
