# outcome: runs-on
# hard-stop: 40
from agents import Agent, Runner, function_tool
from _fakes import never_stops


@function_tool
def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"



clerk = Agent(name="Clerk", model=never_stops(), tools=[search])
desk = Agent(name="Desk", model=never_stops(), handoffs=[clerk], tool_use_behavior="stop_on_first_tool")
Runner.run_sync(desk, "Find it.", max_turns=None)  # expect: AGC002
