# outcome: runs-on
import asyncio

from ag2 import Agent

from _fakes import config


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent("crier", config=config(), tools=[shout])
asyncio.run(agent.ask("Go."))  # expect: AGC001
