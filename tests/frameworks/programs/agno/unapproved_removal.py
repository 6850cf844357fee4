# outcome: stops 1
import os
import shutil
import tempfile

from agno.agent import Agent
from agno.tools import tool

from _fakes import model


@tool(stop_after_tool_call=True)
def remove_folder(path: str) -> str:  # expect: AGC103
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
agent = Agent(model=model(arguments={"path": "reports"}), tools=[remove_folder])
agent.run("Tidy up.")
assert not os.path.exists("reports")
