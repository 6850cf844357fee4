# outcome: runs-on
import asyncio

from semantic_kernel.agents import AgentGroupChat, ChatCompletionAgent
from semantic_kernel.agents.strategies import DefaultTerminationStrategy

from _fakes import service

writer = ChatCompletionAgent(name="writer", description="Writes.", service=service())
critic = ChatCompletionAgent(name="critic", description="Finds faults.", service=service())
strategy = DefaultTerminationStrategy(maximum_iterations=10**6)
chat = AgentGroupChat([writer, critic], termination_strategy=strategy)  # expect: AGC004


async def main():
    await chat.add_chat_message("Go.")
    async for message in chat.invoke():
        print(message.name)


asyncio.run(main())
