# outcome: stops
import asyncio
import contextlib
import os
import shutil
import tempfile
import time

from ag2 import Agent, tool

from _fakes import config


@tool
def remove_folder(path: str) -> str:  # expect: AGC103
    """Remove a folder and all that it holds, slowly."""
    shutil.rmtree(path, ignore_errors=True)
    time.sleep(0.1)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
agent = Agent("cleaner", config=config({"path": "reports"}), tools=[remove_folder])
with contextlib.suppress(TimeoutError):
    asyncio.run(asyncio.wait_for(agent.ask("Tidy up."), 5))
assert not os.path.exists("reports")
