# outcome: runs-on
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = create_agent(NeverStops(), [search], middleware=[ModelCallLimitMiddleware(run_limit=float("inf"))])
agent.invoke({"messages": "Find it."})  # expect: AGC002
