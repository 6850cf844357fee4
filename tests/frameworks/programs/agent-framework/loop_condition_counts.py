# outcome: stops 3
import asyncio

from agent_framework import Agent, AgentLoopMiddleware
from agent_framework.openai import OpenAIChatCompletionClient

from never_stops import serve


def unfinished(*, iteration, **state):
    return iteration < 3


client = OpenAIChatCompletionClient("mock", api_key="unused", base_url=serve())


async def main():
    await Agent(client, middleware=[AgentLoopMiddleware(unfinished, max_iterations=None)]).run("Go.")


asyncio.run(main())
