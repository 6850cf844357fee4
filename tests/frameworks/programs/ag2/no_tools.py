# outcome: stops 1
import asyncio

from ag2 import Agent

from _fakes import config

agent = Agent("crier", config=config())
asyncio.run(agent.ask("Go."))
