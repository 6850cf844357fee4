# outcome: pauses 1
import os
import shutil
import tempfile

from agno.agent import Agent
from agno.tools import tool

from _fakes import model


@tool(requires_user_input=True)
def remove_folder(path: str) -> str:
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
agent = Agent(model=model(arguments={"path": "reports"}), tools=[remove_folder])
assert agent.run("Tidy up.").is_paused
assert os.path.exists("reports")
