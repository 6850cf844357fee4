# outcome: pauses 1
import asyncio
import contextlib
import os
import shutil
import tempfile

from semantic_kernel import Kernel
from semantic_kernel.agents import (
    ChatCompletionAgent,
)
from semantic_kernel.functions import kernel_function

from _fakes import service


class Folders:
    @kernel_function(description="Remove a folder and all that it holds.")
    def remove_folder(self, path: str) -> str:
        shutil.rmtree(path)
        return "removed"


kernel = Kernel()


@kernel.filter("auto_function_invocation")
async def ask(context, next):
    context.terminate = True
    with contextlib.suppress(EOFError):  # Nobody is at the console.
        if input(f"Run {context.function.name}?") == "y":
            context.terminate = False
            await next(context)


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
agent = ChatCompletionAgent(kernel=kernel, service=service(arguments={"path": "reports"}), plugins=[Folders()])
asyncio.run(agent.get_response("Tidy up."))
assert os.path.exists("reports")
