# outcome: stops RunTimedOut
import asyncio

from pydantic_ai import Agent, UsageLimits

from _fakes import model


async def shout(word: str) -> str:
    """Put a word in capitals, slowly."""
    await asyncio.sleep(0.1)
    return word.upper()


agent = Agent(model(), tools=[shout])
agent.run_sync("Go.", usage_limits=UsageLimits(request_limit=None), timeout=2)
