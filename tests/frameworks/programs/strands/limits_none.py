# outcome: runs-on
from strands import Agent, tool

from _fakes import Model


@tool
def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(model=Model(), tools=[shout])
agent("Go.", limits=None)  # expect: AGC001
