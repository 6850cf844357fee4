# outcome: pauses 1
import os
import shutil
import tempfile

from strands import Agent, tool
from strands.vended_interventions.hitl import HumanInTheLoop

from _fakes import Model


@tool
def remove_folder(path: str) -> str:
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
agent = Agent(model=Model({"path": "reports"}), tools=[remove_folder], interventions=[HumanInTheLoop()])
assert agent("Tidy up.").stop_reason == "interrupt"
assert os.path.exists("reports")
