# outcome: pauses 1
import os
import shutil
import tempfile

from pydantic_ai import Agent, DeferredToolRequests

from _fakes import model

os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
agent = Agent(model({"path": "reports"}), output_type=[str, DeferredToolRequests])


@agent.tool_plain(requires_approval=True)
def remove_folder(path: str) -> str:
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


result = agent.run_sync("Tidy up.")
assert result.output.approvals
assert os.path.exists("reports")
