# outcome: stops 5
import asyncio

from strands import Agent, tool

from _fakes import Model


@tool
def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(model=Model(), tools=[shout])
asyncio.run(agent.invoke_async("Go.", limits={"total_tokens": 500}))
