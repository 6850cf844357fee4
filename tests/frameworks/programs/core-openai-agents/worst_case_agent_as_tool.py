# outcome: stops 12 MaxTurnsExceeded
# worst-case: 12
from agents import Agent, ModelSettings, Runner, function_tool

from _fakes import never_stops


@function_tool
def search(term: str) -> str:
    return f"nothing on {term}"


finder = Agent(name="finder", model=never_stops(), tools=[search])
tools = [finder.as_tool("find", "Finds things.", max_turns=3)]
lead = Agent(name="lead", model=never_stops(), tools=tools, model_settings=ModelSettings(parallel_tool_calls=False))
Runner.run_sync(lead, "Find it.", max_turns=3)
