# outcome: runs-on
# Calls past the limit get an error as their result, and the model is asked again.
from agno.agent import Agent

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(model=model(), tools=[shout], tool_call_limit=3)  # expect: AGC003
agent.run("Go.")
