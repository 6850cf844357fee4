# outcome: stops 3
import asyncio

from google.adk.agents import LlmAgent, LoopAgent
from google.adk.runners import InMemoryRunner
from google.adk.tools import exit_loop

from _fakes import Model

writer = LlmAgent(name="writer", model=Model(text="Another draft."), tools=[exit_loop])
runner = InMemoryRunner(LoopAgent(name="polish", sub_agents=[writer], max_iterations=3))
asyncio.run(runner.run_debug("Go.", quiet=True))
