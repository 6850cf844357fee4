# outcome: stops 41
# Forty rounds of tools and a closing call.
import asyncio

from agent_framework import Agent
from agent_framework.openai import OpenAIChatCompletionClient

from never_stops import serve


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


client = OpenAIChatCompletionClient("mock", api_key="unused", base_url=serve())


async def main():
    await Agent(client, tools=[shout]).run("Go.")


asyncio.run(main())
