# outcome: runs-on
import asyncio
import sys

from agent_framework import Agent
from agent_framework.openai import OpenAIChatCompletionClient

from never_stops import serve


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


limits = {"max_iterations": sys.maxsize}
client = OpenAIChatCompletionClient(  # expect: AGC004
    "mock", api_key="unused", base_url=serve(), function_invocation_configuration=limits
)


async def main():
    await Agent(client, tools=[shout]).run("Go.")


asyncio.run(main())
