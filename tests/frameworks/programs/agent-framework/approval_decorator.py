# outcome: pauses 1
import asyncio
import os
import shutil
import tempfile

from agent_framework import Agent, tool
from agent_framework.openai import OpenAIChatCompletionClient

from never_stops import serve


@tool(approval_mode="always_require")
def remove_folder(path: str) -> str:
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
client = OpenAIChatCompletionClient("mock", api_key="unused", base_url=serve(arguments={"path": "reports"}))


async def main():
    response = await Agent(client, tools=[remove_folder]).run("Tidy up.")
    assert response.user_input_requests


asyncio.run(main())
assert os.path.exists("reports")
