# outcome: stops 2
import asyncio
import contextlib
import os
import shutil
import tempfile

from llama_index.core.agent.workflow import FunctionAgent
from llama_index.core.tools import FunctionTool
from workflows.errors import WorkflowRuntimeError

from _fakes import model


def remove_folder(path: str) -> str:  # expect: AGC103
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


async def main():
    agent = FunctionAgent(tools=[FunctionTool.from_defaults(fn=remove_folder)], llm=model({"path": "reports"}))
    with contextlib.suppress(WorkflowRuntimeError):
        await agent.run("Tidy up.", max_iterations=2)


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
asyncio.run(main())
assert not os.path.exists("reports")
