# outcome: stops 3
import asyncio

from agent_framework import Agent, AgentLoopMiddleware
from agent_framework.openai import OpenAIChatCompletionClient

from never_stops import serve


def unfinished(*, last_result, **state):
    return "Done." not in last_result.text


client = OpenAIChatCompletionClient("mock", api_key="unused", base_url=serve())


async def main():
    await Agent(client, middleware=[AgentLoopMiddleware(unfinished, max_iterations=3)]).run("Go.")


asyncio.run(main())
