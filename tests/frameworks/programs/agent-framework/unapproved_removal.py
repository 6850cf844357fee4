# outcome: stops 2
import asyncio
import os
import shutil
import tempfile

from agent_framework import Agent, tool
from agent_framework.openai import OpenAIChatCompletionClient

from never_stops import serve


@tool
def remove_folder(path: str) -> str:  # expect: AGC103
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
client = OpenAIChatCompletionClient("mock", api_key="unused", base_url=serve(arguments={"path": "reports"}))
client.function_invocation_configuration["max_iterations"] = 1


async def main():
    await Agent(client, tools=[remove_folder]).run("Tidy up.")


asyncio.run(main())
assert not os.path.exists("reports")
