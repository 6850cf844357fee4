# outcome: stops
import asyncio
import sys

from agent_framework import Agent
from agent_framework.openai import OpenAIChatCompletionClient

from never_stops import serve


async def shout(word: str) -> str:
    """Put a word in capitals, slowly."""
    await asyncio.sleep(0.1)
    return word.upper()


limits = {"max_iterations": sys.maxsize, "max_duration_seconds": 2}
client = OpenAIChatCompletionClient(
    "mock", api_key="unused", base_url=serve(), function_invocation_configuration=limits
)


async def main():
    await Agent(client, tools=[shout]).run("Go.")


asyncio.run(main())
