# outcome: pauses 1
import os
import shutil
import tempfile

from pydantic_ai import Agent, ApprovalRequired, DeferredToolRequests, RunContext

from _fakes import model

os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
agent = Agent(model({"path": "reports"}), output_type=[str, DeferredToolRequests])


@agent.tool
def remove_folder(ctx: RunContext, path: str) -> str:
    """Remove a folder and all that it holds."""
    if not ctx.tool_call_approved:
        raise ApprovalRequired
    shutil.rmtree(path)
    return "removed"


result = agent.run_sync("Tidy up.")
assert result.output.approvals
assert os.path.exists("reports")
