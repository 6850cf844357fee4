# outcome: stops 3 LlmCallsLimitExceededError
import asyncio

from google.adk import Event, Workflow
from google.adk.agents import LlmAgent, RunConfig
from google.adk.runners import InMemoryRunner
from google.adk.tools import exit_loop

from _fakes import Model

writer = LlmAgent(name="writer", model=Model(text="Another draft."), tools=[exit_loop])


def again():
    return Event(route="again")


edges = [("START", writer, again), (again, {"again": writer})]
runner = InMemoryRunner(agent=Workflow(name="polish", edges=edges))
asyncio.run(runner.run_debug("Go.", quiet=True, run_config=RunConfig(max_llm_calls=3)))
