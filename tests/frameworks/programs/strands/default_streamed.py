# outcome: runs-on
import asyncio

from strands import Agent, tool

from _fakes import Model


@tool
def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(model=Model(), tools=[shout])


async def main():
    async for event in agent.stream_async("Go."):  # expect: AGC001
        print(*event)


asyncio.run(main())
