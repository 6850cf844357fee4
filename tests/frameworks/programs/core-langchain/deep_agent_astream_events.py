# outcome: stops GraphRecursionError
import asyncio

from deepagents import create_deep_agent

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = create_deep_agent(NeverStops(prefer=["search"]), [search])


async def main():
    async for event in agent.astream_events({"messages": "Find it."}, version="v2"):
        print(event["event"])


asyncio.run(main())
