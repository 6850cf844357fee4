# outcome: refused ValidationError
import asyncio

from google.adk.agents import LlmAgent, RunConfig
from google.adk.runners import InMemoryRunner

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


runner = InMemoryRunner(LlmAgent(name="crier", model=Model(), tools=[shout]))
asyncio.run(runner.run_debug("Go.", quiet=True, run_config=RunConfig(max_llm_calls=float("inf"))))
