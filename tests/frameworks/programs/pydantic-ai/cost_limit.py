# outcome: stops UsageLimitExceeded
# The limit works only for a model whose price Pydantic AI knows.
from decimal import Decimal

from pydantic_ai import (
    Agent,
    UsageLimits,
)

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(model(name="gpt-4o"), tools=[shout])
agent.run_sync("Go.", usage_limits=UsageLimits(request_limit=None, cost_limit=Decimal("0.002")))
