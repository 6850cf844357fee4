# outcome: pauses 1
import os
import shutil
import tempfile

from agno.agent import Agent
from agno.tools import Toolkit

from _fakes import model


def remove_folder(path: str) -> str:
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
toolkit = Toolkit(tools=[remove_folder], requires_confirmation_tools=["remove_folder"])
agent = Agent(model=model(arguments={"path": "reports"}), tools=[toolkit])
assert agent.run("Tidy up.").is_paused
assert os.path.exists("reports")
