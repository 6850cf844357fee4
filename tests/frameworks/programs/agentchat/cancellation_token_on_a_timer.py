# outcome: stops CancelledError
# hard-stop: 10000
# These agents have no tools: a token that fires during a tool call ends the model calls too, but `run` then never returns.
import asyncio

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.teams import RoundRobinGroupChat
from autogen_core import CancellationToken

from _fakes import Model


class Cancellable(Model):
    """As the real clients, it ties each request to the token."""

    async def create(self, messages, *, cancellation_token, **options):
        await cancellation_token.link_future(asyncio.ensure_future(asyncio.sleep(0.015)))
        return await super().create(messages, **options)


team = RoundRobinGroupChat([AssistantAgent("writer", Cancellable()), AssistantAgent("critic", Cancellable())])


async def main():
    token = CancellationToken()
    asyncio.get_running_loop().call_later(1, token.cancel)
    await team.run(task="Go.", cancellation_token=token)


asyncio.run(main())
