# outcome: stops
import asyncio
import contextlib
import os
import tempfile

from ag2 import Agent
from ag2.tools import SandboxShellTool

from _fakes import config

os.chdir(tempfile.mkdtemp())
shell = SandboxShellTool()  # expect: AGC104
agent = Agent("operator", config=config({"command": f"echo hello > {os.getcwd()}/ran.txt; sleep 0.1"}), tools=[shell])
with contextlib.suppress(TimeoutError):
    asyncio.run(asyncio.wait_for(agent.ask("Go."), 5))
assert os.path.exists("ran.txt")
