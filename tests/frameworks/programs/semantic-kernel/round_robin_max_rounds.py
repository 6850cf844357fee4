# outcome: stops 3
import asyncio

from semantic_kernel.agents import ChatCompletionAgent, GroupChatOrchestration, RoundRobinGroupChatManager
from semantic_kernel.agents.runtime import InProcessRuntime

from _fakes import service

writer = ChatCompletionAgent(name="writer", description="Writes.", service=service())
critic = ChatCompletionAgent(name="critic", description="Finds faults.", service=service())
orchestration = GroupChatOrchestration([writer, critic], manager=RoundRobinGroupChatManager(max_rounds=3))


async def main():
    runtime = InProcessRuntime()
    runtime.start()
    result = await orchestration.invoke("Go.", runtime)
    await result.get()


asyncio.run(main())
