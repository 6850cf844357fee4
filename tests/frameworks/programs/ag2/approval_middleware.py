# outcome: pauses 1
import asyncio
import os
import shutil
import sys
import tempfile

from ag2 import Agent, tool
from ag2.middleware import approval_required

from _fakes import config


@tool(middleware=[approval_required()])
def remove_folder(path: str) -> str:
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


def ask(request):
    os._exit(0 if os.path.exists("reports") else 1)  # The run has come to the person.


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
agent = Agent("cleaner", config=config({"path": "reports"}), tools=[remove_folder], hitl_hook=ask)
asyncio.run(agent.ask("Tidy up."))
sys.exit("nobody was asked")
