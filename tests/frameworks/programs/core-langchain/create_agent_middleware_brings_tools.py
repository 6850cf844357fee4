# outcome: runs-on
# hard-stop: 40
from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware
from langchain_core.tools import tool
from _fakes import NeverStops


@tool
def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"



class Handbook(AgentMiddleware):
    tools = [search]


create_agent(NeverStops(), middleware=[Handbook()]).invoke({"messages": "Find it."})  # expect: AGC001
