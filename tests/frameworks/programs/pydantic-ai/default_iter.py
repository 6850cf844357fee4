# outcome: stops 50 UsageLimitExceeded
import asyncio

from pydantic_ai import Agent

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(model(), tools=[shout])


async def main():
    async with agent.iter("Go.") as run:
        async for node in run:
            print(type(node).__name__)


asyncio.run(main())
