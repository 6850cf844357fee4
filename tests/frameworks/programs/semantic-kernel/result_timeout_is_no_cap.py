# outcome: runs-on
# The wait ends, and the agents go on.
import asyncio
import contextlib

from semantic_kernel.agents import ChatCompletionAgent, GroupChatOrchestration, RoundRobinGroupChatManager
from semantic_kernel.agents.runtime import InProcessRuntime

from _fakes import service

writer = ChatCompletionAgent(name="writer", description="Writes.", service=service())
critic = ChatCompletionAgent(name="critic", description="Finds faults.", service=service())
orchestration = GroupChatOrchestration([writer, critic], manager=RoundRobinGroupChatManager())  # expect: AGC001


async def main():
    runtime = InProcessRuntime()
    runtime.start()
    result = await orchestration.invoke("Go.", runtime)
    with contextlib.suppress(TimeoutError):
        await result.get(timeout=0.1)
    await runtime.stop_when_idle()


asyncio.run(main())
