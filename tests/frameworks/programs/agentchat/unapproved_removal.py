# outcome: stops 1
import asyncio
import os
import shutil
import tempfile

from autogen_agentchat.agents import AssistantAgent
from autogen_core.tools import FunctionTool

from _fakes import Model


def remove_folder(path: str) -> str:  # expect: AGC103
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
tool = FunctionTool(remove_folder, description="Remove a folder.")
agent = AssistantAgent("cleaner", Model(arguments={"path": "reports"}), tools=[tool])
asyncio.run(agent.run(task="Tidy up."))
assert not os.path.exists("reports")
