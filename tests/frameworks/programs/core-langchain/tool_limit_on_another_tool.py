# outcome: runs-on
from langchain.agents import create_agent
from langchain.agents.middleware import ToolCallLimitMiddleware

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


def fetch(page: int) -> str:
    """Fetch a page of the handbook."""
    return f"page {page}"


limit = ToolCallLimitMiddleware(tool_name="fetch", run_limit=3, exit_behavior="end")
agent = create_agent(NeverStops(), [search, fetch], middleware=[limit])
agent.invoke({"messages": "Find it."})  # expect: AGC003
