# outcome: runs-on
# known-gap: agentcap trusts a deep agent's own limit, which its built-in subagent does not inherit
from deepagents import create_deep_agent
from langchain.agents.middleware import ModelCallLimitMiddleware

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


request = {"description": "Find it.", "subagent_type": "general-purpose", "term": "it"}
model = NeverStops(prefer=["task", "search"], arguments=request)
agent = create_deep_agent(model, [search], middleware=[ModelCallLimitMiddleware(run_limit=3)])
agent.invoke({"messages": "Find it."})
