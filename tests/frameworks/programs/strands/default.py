# outcome: runs-on
# Only Python's recursion limit would end this run, some 300 calls in.
from strands import Agent, tool

from _fakes import Model


@tool
def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(model=Model(), tools=[shout])
agent("Go.")  # expect: AGC001
