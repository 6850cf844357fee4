# outcome: stops 5
import asyncio

from semantic_kernel.agents import AgentGroupChat, ChatCompletionAgent

from _fakes import service

writer = ChatCompletionAgent(name="writer", description="Writes.", service=service())
critic = ChatCompletionAgent(name="critic", description="Finds faults.", service=service())
chat = AgentGroupChat([writer, critic])


async def main():
    await chat.add_chat_message("Go.")
    async for message in chat.invoke():
        print(message.name)


asyncio.run(main())
