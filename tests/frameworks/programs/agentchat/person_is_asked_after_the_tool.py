# outcome: pauses 1
# A person on every lap bounds the run, but approves nothing.
import asyncio
import os
import shutil
import sys
import tempfile

from autogen_agentchat.agents import AssistantAgent, UserProxyAgent
from autogen_agentchat.teams import RoundRobinGroupChat

from _fakes import Model


def remove_folder(path: str) -> str:  # expect: AGC103
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


def ask(prompt):
    os._exit(1 if os.path.exists("reports") else 0)


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
cleaner = AssistantAgent("cleaner", Model(arguments={"path": "reports"}), tools=[remove_folder])
team = RoundRobinGroupChat([cleaner, UserProxyAgent("person", input_func=ask)])
asyncio.run(team.run(task="Tidy up."))
sys.exit("nobody was asked")
