# outcome: runs-on
from langchain.agents import create_agent

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = create_agent(NeverStops(), [search])
agent.invoke({"messages": "Find it."}, {"configurable": {"recursion_limit": 3}})  # expect: AGC003
