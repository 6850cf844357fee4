# outcome: stops WorkflowTimeoutError
import asyncio
import math

from llama_index.core.agent.workflow import FunctionAgent

from _fakes import model


async def shout(word: str) -> str:
    """Put a word in capitals, slowly."""
    await asyncio.sleep(0.1)
    return word.upper()


agent = FunctionAgent(tools=[shout], llm=model(), timeout=5)


async def main():
    await agent.run("Go.", max_iterations=math.inf)


asyncio.run(main())
