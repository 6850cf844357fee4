# outcome: runs-on
# hard-stop: 40
from agents import Agent, Runner, function_tool

from _fakes import never_stops


@function_tool
def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = Agent(name="Clerk", model=never_stops(), tools=[search])
ask = agent.as_tool("ask_clerk", "Ask the clerk.", max_turns=10**9)  # expect: AGC004
manager = Agent(name="Manager", model=never_stops(), tools=[ask])
Runner.run_sync(manager, "Find it.", max_turns=1)
