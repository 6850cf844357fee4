# outcome: stops 102 WorkflowConvergenceException
# No round limit is set, but the workflow underneath has one.
import asyncio

from agent_framework import Agent
from agent_framework.openai import OpenAIChatCompletionClient
from agent_framework.orchestrations import MagenticBuilder

from _fakes import magentic_endpoint
from never_stops import serve

client = OpenAIChatCompletionClient("mock", api_key="unused", base_url=serve())
writer = Agent(client, name="writer")
critic = Agent(client, name="critic")
manager = Agent(OpenAIChatCompletionClient("mock", api_key="unused", base_url=magentic_endpoint()), name="manager")
workflow = MagenticBuilder(participants=[writer, critic], manager_agent=manager).build()


async def main():
    await workflow.run("Go.")


asyncio.run(main())
