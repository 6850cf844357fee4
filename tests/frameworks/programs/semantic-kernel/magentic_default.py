# outcome: runs-on
import asyncio

from semantic_kernel.agents import ChatCompletionAgent, MagenticOrchestration, StandardMagenticManager
from semantic_kernel.agents.runtime import InProcessRuntime

from _fakes import magentic_service, service

writer = ChatCompletionAgent(name="writer", description="Writes.", service=service())
critic = ChatCompletionAgent(name="critic", description="Finds faults.", service=service())
orchestration = MagenticOrchestration([writer, critic], StandardMagenticManager(magentic_service()))  # expect: AGC001


async def main():
    runtime = InProcessRuntime()
    runtime.start()
    result = await orchestration.invoke("Go.", runtime)
    await result.get()


asyncio.run(main())
