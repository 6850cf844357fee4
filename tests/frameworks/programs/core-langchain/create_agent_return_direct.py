# outcome: stops 1
from langchain.agents import create_agent
from langchain_core.tools import tool

from _fakes import NeverStops


@tool(return_direct=True)
def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = create_agent(NeverStops(), [search])
agent.invoke({"messages": "Find it."})
