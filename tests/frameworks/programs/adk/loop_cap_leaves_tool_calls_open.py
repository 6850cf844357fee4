# outcome: runs-on
# hard-stop: 520
import asyncio

from google.adk.agents import LlmAgent, LoopAgent, RunConfig
from google.adk.runners import InMemoryRunner

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


crier = LlmAgent(name="crier", model=Model(), tools=[shout])
runner = InMemoryRunner(LoopAgent(name="polish", sub_agents=[crier], max_iterations=3))
asyncio.run(runner.run_debug("Go.", quiet=True, run_config=RunConfig(max_llm_calls=0)))  # expect: AGC002
