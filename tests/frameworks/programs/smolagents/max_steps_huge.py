# outcome: runs-on
from smolagents import CodeAgent, tool

from _fakes import Model


@tool
def shout(word: str) -> str:
    """Put a word in capitals.

    Args:
        word: Any word.
    """
    return word.upper()


agent = CodeAgent(tools=[shout], model=Model(), max_steps=10**6)  # expect: AGC004
agent.run("Go.")
