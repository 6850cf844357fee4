# outcome: stops 50 UsageLimitExceeded
from pydantic_ai import Agent

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(model(), tools=[shout])
agent.run_sync("Go.", usage_limits=None)
