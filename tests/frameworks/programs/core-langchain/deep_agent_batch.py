# outcome: stops GraphRecursionError
from deepagents import create_deep_agent

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = create_deep_agent(NeverStops(prefer=["search"]), [search])
agent.batch([{"messages": "Find it."}])
