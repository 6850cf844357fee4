# outcome: stops 10 MaxTurnsExceeded
# worst-case: 12
from agents import Agent, Runner, function_tool

from _fakes import never_stops


@function_tool
def search(term: str) -> str:
    return f"nothing on {term}"


@function_tool
async def find(term: str) -> str:
    finder = Agent(name="finder", model=never_stops(), tools=[search])
    return (await Runner.run(finder, term, max_turns=2)).final_output


expert = Agent(name="expert", model=never_stops(), tools=[find])
Runner.run_sync(Agent(name="desk", model=never_stops(), handoffs=[expert]), "Find it.", max_turns=4)
