# outcome: stops TimeoutError
import asyncio

from ag2 import Agent

from _fakes import config


async def shout(word: str) -> str:
    """Put a word in capitals, slowly."""
    await asyncio.sleep(0.1)
    return word.upper()


agent = Agent("crier", config=config(), tools=[shout])
asyncio.run(asyncio.wait_for(agent.ask("Go."), 5))
