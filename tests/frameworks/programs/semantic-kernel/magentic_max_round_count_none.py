# outcome: runs-on
import asyncio

from semantic_kernel.agents import ChatCompletionAgent, MagenticOrchestration, StandardMagenticManager
from semantic_kernel.agents.runtime import InProcessRuntime

from _fakes import magentic_service, service

writer = ChatCompletionAgent(name="writer", description="Writes.", service=service())
critic = ChatCompletionAgent(name="critic", description="Finds faults.", service=service())
manager = StandardMagenticManager(magentic_service(), max_round_count=None)
orchestration = MagenticOrchestration([writer, critic], manager)  # expect: AGC002


async def main():
    runtime = InProcessRuntime()
    runtime.start()
    result = await orchestration.invoke("Go.", runtime)
    await result.get()


asyncio.run(main())
