# outcome: pauses 1
from langchain.agents import create_agent
from langchain_core.tools import tool
from _fakes import NeverStops


@tool
def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"



create_agent(NeverStops(), [search]).invoke({"messages": "Find it."}, interrupt_after=["tools"])
