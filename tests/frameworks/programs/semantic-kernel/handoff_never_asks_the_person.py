# outcome: runs-on
# The person is asked only when an agent neither hands off nor finishes.
import asyncio

from semantic_kernel.agents import ChatCompletionAgent, HandoffOrchestration, OrchestrationHandoffs
from semantic_kernel.agents.runtime import InProcessRuntime

from _fakes import service

sales = ChatCompletionAgent(name="sales", service=service(tool="Handoff-transfer_to_support"))
support = ChatCompletionAgent(name="support", service=service(tool="Handoff-transfer_to_sales"))
routes = OrchestrationHandoffs().add(sales, support, "Faults.").add(support, sales, "Orders.")
orchestration = HandoffOrchestration([sales, support], routes, human_response_function=input)  # expect: AGC001


async def main():
    runtime = InProcessRuntime()
    runtime.start()
    result = await orchestration.invoke("Go.", runtime)
    await result.get()


asyncio.run(main())
