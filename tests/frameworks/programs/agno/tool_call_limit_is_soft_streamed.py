# outcome: runs-on
import asyncio

from agno.agent import Agent

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(model=model(), tools=[shout], tool_call_limit=3)  # expect: AGC003
asyncio.run(agent.aprint_response("Go.", stream=True))
