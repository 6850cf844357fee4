# outcome: pauses 1
import os
import shutil
import tempfile

from strands import Agent, ToolContext, tool

from _fakes import Model


@tool(context=True)
def remove_folder(path: str, tool_context: ToolContext) -> str:
    """Remove a folder and all that it holds."""
    if tool_context.interrupt("approval", reason=path) != "y":
        return "refused"
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
agent = Agent(model=Model({"path": "reports"}), tools=[remove_folder])
assert agent("Tidy up.").stop_reason == "interrupt"
assert os.path.exists("reports")
