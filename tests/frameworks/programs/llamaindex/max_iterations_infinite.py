# outcome: runs-on
import asyncio
import math

from llama_index.core.agent.workflow import FunctionAgent

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = FunctionAgent(tools=[shout], llm=model())


async def main():
    await agent.run("Go.", max_iterations=math.inf)  # expect: AGC002


asyncio.run(main())
