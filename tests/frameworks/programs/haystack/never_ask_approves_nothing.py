# outcome: stops 1
import os
import shutil
import tempfile

from haystack.components.agents import Agent
from haystack.dataclasses import ChatMessage
from haystack.hooks.human_in_the_loop import (
    BlockingConfirmationStrategy,
    ConfirmationHook,
    NeverAskPolicy,
    SimpleConsoleUI,
)
from haystack.tools import tool

from _fakes import generator


@tool
def remove_folder(path: str) -> str:  # expect: AGC103
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
strategy = BlockingConfirmationStrategy(confirmation_policy=NeverAskPolicy(), confirmation_ui=SimpleConsoleUI())
hooks = {"before_tool": [ConfirmationHook({"remove_folder": strategy})]}
agent = Agent(chat_generator=generator({"path": "reports"}), tools=[remove_folder], hooks=hooks, max_agent_steps=1)
agent.run(messages=[ChatMessage.from_user("Go.")])
assert not os.path.exists("reports")
