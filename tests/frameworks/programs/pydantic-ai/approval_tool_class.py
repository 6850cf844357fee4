# outcome: pauses 1
import os
import shutil
import tempfile

from pydantic_ai import Agent, DeferredToolRequests, Tool

from _fakes import model


def remove_folder(path: str) -> str:
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
tool = Tool(remove_folder, requires_approval=True)
agent = Agent(model({"path": "reports"}), tools=[tool], output_type=[str, DeferredToolRequests])
result = agent.run_sync("Tidy up.")
assert result.output.approvals
assert os.path.exists("reports")
