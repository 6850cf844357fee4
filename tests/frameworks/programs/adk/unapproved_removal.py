# outcome: stops 1
import asyncio
import contextlib
import os
import shutil
import tempfile

from google.adk.agents import LlmAgent, RunConfig
from google.adk.agents.invocation_context import LlmCallsLimitExceededError
from google.adk.runners import InMemoryRunner

from _fakes import Model


def remove_folder(path: str) -> str:  # expect: AGC103
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
agent = LlmAgent(name="cleaner", model=Model(arguments={"path": "reports"}), tools=[remove_folder])
with contextlib.suppress(LlmCallsLimitExceededError):
    asyncio.run(InMemoryRunner(agent).run_debug("Go.", quiet=True, run_config=RunConfig(max_llm_calls=1)))
assert not os.path.exists("reports")
