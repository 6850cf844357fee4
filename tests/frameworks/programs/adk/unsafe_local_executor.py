# outcome: stops 1
import asyncio
import contextlib
import os
import tempfile

from google.adk.agents import LlmAgent, RunConfig
from google.adk.agents.invocation_context import LlmCallsLimitExceededError
from google.adk.code_executors import UnsafeLocalCodeExecutor
from google.adk.runners import InMemoryRunner

from _fakes import Model

os.chdir(tempfile.mkdtemp())
model = Model(text="```python\nopen('ran.txt', 'w').close()\n```")
agent = LlmAgent(name="coder", model=model, code_executor=UnsafeLocalCodeExecutor())  # expect: AGC104
with contextlib.suppress(LlmCallsLimitExceededError):
    asyncio.run(InMemoryRunner(agent).run_debug("Go.", quiet=True, run_config=RunConfig(max_llm_calls=1)))
assert os.path.exists("ran.txt")
