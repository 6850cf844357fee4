# outcome: stops 3
from langchain.agents import create_agent
from langchain.agents.middleware import ToolCallLimitMiddleware

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = create_agent(NeverStops(), [search], middleware=[ToolCallLimitMiddleware(run_limit=3)])
agent.invoke({"messages": "Find it."})
