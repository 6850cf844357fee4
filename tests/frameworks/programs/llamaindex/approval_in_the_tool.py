# outcome: pauses 1
import asyncio
import os
import shutil
import sys
import tempfile

from llama_index.core.agent.workflow import FunctionAgent
from llama_index.core.workflow import Context, HumanResponseEvent, InputRequiredEvent

from _fakes import model


async def remove_folder(ctx: Context, path: str) -> str:
    """Remove a folder and all that it holds."""
    answer = await ctx.wait_for_event(HumanResponseEvent, waiter_event=InputRequiredEvent(prefix=path))
    if answer.response != "y":
        return "refused"
    shutil.rmtree(path)
    return "removed"


async def main():
    agent = FunctionAgent(tools=[remove_folder], llm=model({"path": "reports"}))
    async for event in agent.run("Tidy up.").stream_events():
        if isinstance(event, InputRequiredEvent):
            return
    sys.exit("nobody was asked")


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
asyncio.run(main())
assert os.path.exists("reports")
