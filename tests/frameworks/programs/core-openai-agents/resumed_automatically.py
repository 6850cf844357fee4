# outcome: stops 10 MaxTurnsExceeded
from agents import Agent, Runner, function_tool

from _fakes import never_stops


@function_tool(needs_approval=True)
def clock() -> str:
    """Give the time."""
    return "noon"


agent = Agent(name="Timer", model=never_stops(), tools=[clock])
result = Runner.run_sync(agent, "What time is it?")
while result.interruptions:
    state = result.to_state()
    for interruption in result.interruptions:
        state.approve(interruption)
    result = Runner.run_sync(agent, state)
