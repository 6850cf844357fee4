# outcome: stops 1
import contextlib
import os
import shutil
import tempfile

from pydantic_ai import Agent, UsageLimitExceeded, UsageLimits

from _fakes import model

os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
agent = Agent(model({"path": "reports"}))


@agent.tool_plain
def remove_folder(path: str) -> str:  # expect: AGC103
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


with contextlib.suppress(UsageLimitExceeded):
    agent.run_sync("Tidy up.", usage_limits=UsageLimits(request_limit=1))
assert not os.path.exists("reports")
