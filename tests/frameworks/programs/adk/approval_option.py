# outcome: pauses 1
import asyncio
import os
import shutil
import tempfile

from google.adk.agents import LlmAgent
from google.adk.runners import InMemoryRunner
from google.adk.tools import FunctionTool

from _fakes import Model


def remove_folder(path: str) -> str:
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
tool = FunctionTool(remove_folder, require_confirmation=True)
agent = LlmAgent(name="cleaner", model=Model(arguments={"path": "reports"}), tools=[tool])
events = asyncio.run(InMemoryRunner(agent).run_debug("Go.", quiet=True))
assert any(event.actions.requested_tool_confirmations for event in events)
assert os.path.exists("reports")
