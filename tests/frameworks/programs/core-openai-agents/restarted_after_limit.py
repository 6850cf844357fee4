# outcome: runs-on
# hard-stop: 40
from agents import Agent, MaxTurnsExceeded, Runner, function_tool

from _fakes import never_stops


@function_tool
def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = Agent(name="Clerk", model=never_stops(), tools=[search])
while True:  # expect: AGC005
    try:
        Runner.run_sync(agent, "Find it.", max_turns=3)
        break
    except MaxTurnsExceeded:
        continue
