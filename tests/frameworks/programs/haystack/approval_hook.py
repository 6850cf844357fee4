# outcome: pauses 1
import contextlib
import os
import shutil
import tempfile

from haystack.components.agents import Agent
from haystack.dataclasses import ChatMessage
from haystack.hooks.human_in_the_loop import (
    AlwaysAskPolicy,
    BlockingConfirmationStrategy,
    ConfirmationHook,
    SimpleConsoleUI,
)
from haystack.tools import tool

from _fakes import generator


@tool
def remove_folder(path: str) -> str:
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
strategy = BlockingConfirmationStrategy(confirmation_policy=AlwaysAskPolicy(), confirmation_ui=SimpleConsoleUI())
hooks = {"before_tool": [ConfirmationHook({"remove_folder": strategy})]}
agent = Agent(chat_generator=generator({"path": "reports"}), tools=[remove_folder], hooks=hooks)
with contextlib.suppress(EOFError):  # Nobody is at the console.
    agent.run(messages=[ChatMessage.from_user("Go.")])
assert os.path.exists("reports")
