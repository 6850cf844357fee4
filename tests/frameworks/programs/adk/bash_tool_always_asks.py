# outcome: pauses 1
import asyncio
import os
import tempfile

from google.adk.agents import LlmAgent
from google.adk.runners import InMemoryRunner
from google.adk.tools.bash_tool import ExecuteBashTool

from _fakes import Model

os.chdir(tempfile.mkdtemp())
agent = LlmAgent(name="operator", model=Model(arguments={"command": "touch ran.txt"}), tools=[ExecuteBashTool()])
events = asyncio.run(InMemoryRunner(agent).run_debug("Go.", quiet=True))
assert any(event.actions.requested_tool_confirmations for event in events)
assert not os.path.exists("ran.txt")
