# outcome: stops 2
import os
import shutil
import tempfile

from smolagents import Tool, ToolCallingAgent

from _fakes import Model


class RemoveFolder(Tool):
    name = "remove_folder"
    description = "Remove a folder and all that it holds."
    inputs = {"path": {"type": "string", "description": "The folder."}}
    output_type = "string"

    def forward(self, path):  # expect: AGC103
        shutil.rmtree(path)
        return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
ToolCallingAgent(tools=[RemoveFolder()], model=Model({"path": "reports"}), max_steps=1).run("Tidy up.")
assert not os.path.exists("reports")
