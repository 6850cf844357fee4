# outcome: stops 4
from smolagents import ToolCallingAgent, tool

from _fakes import Model


@tool
def shout(word: str) -> str:
    """Put a word in capitals.

    Args:
        word: Any word.
    """
    return word.upper()


agent = ToolCallingAgent(tools=[shout], model=Model())
agent.max_steps = 3
agent.run("Go.")
