# outcome: runs-on
import asyncio

from pydantic_ai import Agent, UsageLimits

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(model(), tools=[shout])


async def main():
    async with agent.run_stream("Go.", usage_limits=UsageLimits(request_limit=None)) as result:  # expect: AGC002
        print(await result.get_output())


asyncio.run(main())
