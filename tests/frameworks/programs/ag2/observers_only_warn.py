# outcome: runs-on
import asyncio

from ag2 import Agent
from ag2.observers import LoopDetector, TokenMonitor

from _fakes import config


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent("crier", config=config(), tools=[shout], observers=[LoopDetector(), TokenMonitor(200, 500)])
asyncio.run(agent.ask("Go."))  # expect: AGC001
