# outcome: stops 3
import asyncio

from agent_framework import create_harness_agent
from agent_framework.openai import OpenAIChatCompletionClient

from never_stops import serve


def unfinished(*, last_result, **state):
    return "Done." not in last_result.text


client = OpenAIChatCompletionClient("mock", api_key="unused", base_url=serve(tool="none of them"))
agent = create_harness_agent(client, loop_should_continue=unfinished, loop_max_iterations=3)


async def main():
    await agent.run("Go.", session=agent.create_session())


asyncio.run(main())
