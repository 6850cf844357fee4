# outcome: runs-on
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


def fetch(page: int) -> str:
    """Fetch a page of the handbook."""
    return f"page {page}"


agent = create_agent(NeverStops(), [search, fetch], middleware=[HumanInTheLoopMiddleware({"fetch": True})])
agent.invoke({"messages": "Find it."})  # expect: AGC001
