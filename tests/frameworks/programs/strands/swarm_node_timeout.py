# outcome: stops
import asyncio

from strands import Agent, tool
from strands.multiagent import Swarm

from _fakes import Model


@tool
async def shout(word: str) -> str:
    """Put a word in capitals, slowly."""
    await asyncio.sleep(0.1)
    return word.upper()


crier = Agent(name="crier", model=Model(), tools=[shout])
Swarm([crier], node_timeout=2)("Go.")
