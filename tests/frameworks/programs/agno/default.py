# outcome: runs-on
from agno.agent import Agent

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(model=model(), tools=[shout])  # expect: AGC001
agent.run("Go.")
