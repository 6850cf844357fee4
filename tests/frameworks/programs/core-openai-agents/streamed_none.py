# outcome: runs-on
# hard-stop: 40
import asyncio

from agents import Agent, Runner, function_tool

from _fakes import never_stops


@function_tool
def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = Agent(name="Clerk", model=never_stops(), tools=[search])


async def main():
    result = Runner.run_streamed(agent, "Find it.", max_turns=None)  # expect: AGC002
    async for event in result.stream_events():
        print(event.type)


asyncio.run(main())
