# outcome: stops 2 GraphRecursionError
from langchain.agents import create_agent

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = create_agent(NeverStops(), [search]).with_config(recursion_limit=3)
agent.invoke({"messages": "Find it."})
