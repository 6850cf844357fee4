# outcome: pauses 1
import os
import shutil
import tempfile

from strands import Agent, tool
from strands.hooks import BeforeToolCallEvent, HookProvider

from _fakes import Model


@tool
def remove_folder(path: str) -> str:
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


class Approval(HookProvider):
    def register_hooks(self, registry):
        registry.add_callback(BeforeToolCallEvent, self.ask)

    def ask(self, event):
        if event.interrupt("approval", reason=event.tool_use["input"]) != "y":
            event.cancel_tool = "refused"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
agent = Agent(model=Model({"path": "reports"}), tools=[remove_folder], hooks=[Approval()])
assert agent("Tidy up.").stop_reason == "interrupt"
assert os.path.exists("reports")
