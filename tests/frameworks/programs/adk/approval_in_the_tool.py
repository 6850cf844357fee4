# outcome: pauses 1
import asyncio
import os
import shutil
import tempfile

from google.adk.agents import LlmAgent
from google.adk.runners import InMemoryRunner
from google.adk.tools import ToolContext

from _fakes import Model


def remove_folder(path: str, tool_context: ToolContext) -> str:
    """Remove a folder and all that it holds."""
    if not (tool_context.tool_confirmation and tool_context.tool_confirmation.confirmed):
        tool_context.request_confirmation(hint=f"Remove {path}?")
        tool_context.actions.skip_summarization = True
        return "waiting"
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
agent = LlmAgent(name="cleaner", model=Model(arguments={"path": "reports"}), tools=[remove_folder])
events = asyncio.run(InMemoryRunner(agent).run_debug("Go.", quiet=True))
assert any(event.actions.requested_tool_confirmations for event in events)
assert os.path.exists("reports")
