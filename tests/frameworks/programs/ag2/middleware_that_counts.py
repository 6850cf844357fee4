# outcome: stops 3 Too many model calls
import asyncio

from ag2 import Agent
from ag2.middleware import BaseMiddleware, Middleware

from _fakes import config


async def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


class AtMostThree(BaseMiddleware):
    calls = 0

    async def on_llm_call(self, call_next, events, context):
        self.calls += 1
        if self.calls > 3:
            raise RuntimeError("Too many model calls.")
        return await call_next(events, context)


agent = Agent("crier", config=config(), tools=[shout], middleware=[Middleware(AtMostThree)])
asyncio.run(agent.ask("Go."))
