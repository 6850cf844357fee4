# outcome: stops 99
import asyncio

from semantic_kernel.agents import AgentGroupChat, ChatCompletionAgent
from semantic_kernel.agents.strategies import TerminationStrategy

from _fakes import service


class Approved(TerminationStrategy):
    async def should_agent_terminate(self, agent, history):
        return "APPROVE" in history[-1].content


writer = ChatCompletionAgent(name="writer", description="Writes.", service=service())
critic = ChatCompletionAgent(name="critic", description="Finds faults.", service=service())
chat = AgentGroupChat([writer, critic], termination_strategy=Approved())


async def main():
    await chat.add_chat_message("Go.")
    async for message in chat.invoke():
        print(message.name)


asyncio.run(main())
