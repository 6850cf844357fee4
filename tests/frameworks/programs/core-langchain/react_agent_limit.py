# outcome: stops 13 GraphRecursionError
from langgraph.prebuilt import create_react_agent

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = create_react_agent(NeverStops(), [search])
agent.invoke({"messages": "Find it."}, {"recursion_limit": 25})
