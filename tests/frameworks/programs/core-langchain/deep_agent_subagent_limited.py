# outcome: stops 12
from deepagents import create_deep_agent
from langchain.agents.middleware import ModelCallLimitMiddleware

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


request = {"description": "Find it.", "subagent_type": "general-purpose", "term": "it"}
model = NeverStops(prefer=["task", "search"], arguments=request)
helper = {
    "name": "general-purpose",
    "description": "Searches.",
    "system_prompt": "Search.",
    "middleware": [ModelCallLimitMiddleware(run_limit=3)],
}
agent = create_deep_agent(model, [search], subagents=[helper], middleware=[ModelCallLimitMiddleware(run_limit=3)])
agent.invoke({"messages": "Find it."})
