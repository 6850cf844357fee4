# outcome: stops CancelledError
# hard-stop: 10000
import asyncio

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.teams import Swarm
from autogen_core import CancellationToken

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


writer = AssistantAgent("writer", Model(), handoffs=["critic"])
critic = AssistantAgent("critic", Model(), tools=[shout], handoffs=["writer"])
team = Swarm([writer, critic])


async def main():
    token = CancellationToken()
    asyncio.get_running_loop().call_later(1, token.cancel)
    await team.run(task="Go.", cancellation_token=token)


asyncio.run(main())
