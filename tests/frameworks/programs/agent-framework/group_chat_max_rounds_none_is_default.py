# outcome: stops 50 WorkflowConvergenceException
import asyncio

from agent_framework import Agent
from agent_framework.openai import OpenAIChatCompletionClient
from agent_framework.orchestrations import GroupChatBuilder

from never_stops import serve

client = OpenAIChatCompletionClient("mock", api_key="unused", base_url=serve())
writer = Agent(client, name="writer")
critic = Agent(client, name="critic")


def take_turns(state):
    return ("writer", "critic")[state.current_round % 2]


workflow = GroupChatBuilder(participants=[writer, critic], selection_func=take_turns, max_rounds=None).build()


async def main():
    await workflow.run("Go.")


asyncio.run(main())
