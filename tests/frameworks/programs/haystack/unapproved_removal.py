# outcome: stops 1
import os
import shutil
import tempfile

from haystack.components.agents import Agent
from haystack.dataclasses import ChatMessage
from haystack.tools import create_tool_from_function

from _fakes import generator


def remove_folder(path: str) -> str:  # expect: AGC103
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
tools = [create_tool_from_function(remove_folder)]
agent = Agent(chat_generator=generator({"path": "reports"}), tools=tools, max_agent_steps=1)
agent.run(messages=[ChatMessage.from_user("Go.")])
assert not os.path.exists("reports")
