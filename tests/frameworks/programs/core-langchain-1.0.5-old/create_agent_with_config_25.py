# outcome: runs-on
# known-gap: these two releases drop a bound limit that equals the default of LangGraph, and agentcap trusts it
from langchain.agents import create_agent

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = create_agent(NeverStops(), [search]).with_config(recursion_limit=25)
agent.invoke({"messages": "Find it."})
