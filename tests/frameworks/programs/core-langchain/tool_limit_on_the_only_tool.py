# outcome: stops 4
from langchain.agents import create_agent
from langchain.agents.middleware import ToolCallLimitMiddleware

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


limit = ToolCallLimitMiddleware(tool_name="search", run_limit=3, exit_behavior="end")
agent = create_agent(NeverStops(), [search], middleware=[limit])
agent.invoke({"messages": "Find it."})
