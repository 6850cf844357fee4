# outcome: stops 1
from agents import Agent, Runner, function_tool

from _fakes import never_stops


@function_tool
def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = Agent(name="Clerk", model=never_stops(), tools=[search], tool_use_behavior="stop_on_first_tool")
Runner.run_sync(agent, "Find it.", max_turns=None)
