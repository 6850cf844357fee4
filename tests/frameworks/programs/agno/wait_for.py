# outcome: stops
import asyncio
import contextlib

from agno.agent import Agent

from _fakes import model


async def shout(word: str) -> str:
    """Put a word in capitals, slowly."""
    await asyncio.sleep(0.1)
    return word.upper()


agent = Agent(model=model(), tools=[shout])
with contextlib.suppress(TimeoutError):
    asyncio.run(asyncio.wait_for(agent.arun("Go."), 5))
