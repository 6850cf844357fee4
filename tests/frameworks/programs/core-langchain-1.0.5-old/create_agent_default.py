# outcome: runs-on
# From this release `create_agent` binds a limit of its own, whatever the default of LangGraph.
from langchain.agents import create_agent

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = create_agent(NeverStops(), [search])
agent.invoke({"messages": "Find it."})  # expect: AGC001
