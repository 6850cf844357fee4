# outcome: runs-on
import asyncio

from ag2 import Agent

from _fakes import config


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent("crier", config=config(), tools=[shout])


async def main():
    async with agent.run("Go.") as run:  # expect: AGC001
        await run.result()


asyncio.run(main())
