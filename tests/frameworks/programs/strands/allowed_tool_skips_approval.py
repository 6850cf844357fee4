# outcome: stops 1
import os
import shutil
import tempfile

from strands import Agent, tool
from strands.vended_interventions.hitl import HumanInTheLoop

from _fakes import Model


@tool
def remove_folder(path: str) -> str:  # expect: AGC103
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
approval = HumanInTheLoop(allowed_tools=["remove_folder"])
agent = Agent(model=Model({"path": "reports"}), tools=[remove_folder], interventions=[approval])
agent("Tidy up.", limits={"turns": 1})
assert not os.path.exists("reports")
