# outcome: stops 6
import asyncio
import os
import shutil
import tempfile

from semantic_kernel.agents import ChatCompletionAgent
from semantic_kernel.functions import kernel_function

from _fakes import service


class Folders:
    @kernel_function(description="Remove a folder and all that it holds.")
    def remove_folder(self, path: str) -> str:  # expect: AGC103
        shutil.rmtree(path)
        return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
agent = ChatCompletionAgent(service=service(arguments={"path": "reports"}), plugins=[Folders()])
asyncio.run(agent.get_response("Tidy up."))
assert not os.path.exists("reports")
