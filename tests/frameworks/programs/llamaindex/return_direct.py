# outcome: stops 1
import asyncio
import math

from llama_index.core.agent.workflow import FunctionAgent
from llama_index.core.tools import FunctionTool

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = FunctionAgent(tools=[FunctionTool.from_defaults(shout, return_direct=True)], llm=model())


async def main():
    await agent.run("Go.", max_iterations=math.inf)


asyncio.run(main())
