# outcome: stops 100 WorkflowConvergenceException
import asyncio

from agent_framework import Agent, WorkflowBuilder
from agent_framework.openai import OpenAIChatCompletionClient

from never_stops import serve

client = OpenAIChatCompletionClient("mock", api_key="unused", base_url=serve())
writer = Agent(client, name="writer")
critic = Agent(client, name="critic")
builder = WorkflowBuilder(start_executor=writer)
workflow = builder.add_edge(writer, critic).add_edge(critic, writer).build()


async def main():
    await workflow.run("Go.")


asyncio.run(main())
