# outcome: stops 1
import asyncio
import contextlib
import os
import tempfile
from pathlib import Path

from google.adk.agents import LlmAgent, RunConfig
from google.adk.agents.invocation_context import LlmCallsLimitExceededError
from google.adk.environment import LocalEnvironment
from google.adk.runners import InMemoryRunner
from google.adk.tools.environment import EnvironmentToolset

from _fakes import Model

os.chdir(tempfile.mkdtemp())
toolset = EnvironmentToolset(environment=LocalEnvironment(working_dir=Path.cwd()))  # expect: AGC104
agent = LlmAgent(name="operator", model=Model(arguments={"command": "echo hello > ran.txt"}), tools=[toolset])
with contextlib.suppress(LlmCallsLimitExceededError):
    asyncio.run(InMemoryRunner(agent).run_debug("Go.", quiet=True, run_config=RunConfig(max_llm_calls=1)))
assert os.path.exists("ran.txt")
