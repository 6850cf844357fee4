# outcome: stops
import asyncio
import contextlib
import os
import tempfile

from ag2 import Agent
from ag2.tools import LocalEnvironment, SandboxShellTool

from _fakes import config

os.chdir(tempfile.mkdtemp())
shell = SandboxShellTool(LocalEnvironment("."))  # expect: AGC104
agent = Agent("operator", config=config({"command": "echo hello > ran.txt; sleep 0.1"}), tools=[shell])
with contextlib.suppress(TimeoutError):
    asyncio.run(asyncio.wait_for(agent.ask("Go."), 5))
assert os.path.exists("ran.txt")
