# outcome: runs-on
from agno.agent import Agent

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


Agent(model=model(), tools=[shout]).run("Go.", max_iterations=3)  # expect: AGC003
