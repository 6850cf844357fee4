# outcome: stops 3
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, ModelCallLimitMiddleware
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


middleware = [ModelCallLimitMiddleware(thread_limit=3), HumanInTheLoopMiddleware({"search": True})]
agent = create_agent(NeverStops(), [search], middleware=middleware, checkpointer=InMemorySaver())
config = {"configurable": {"thread_id": "1"}}
result = agent.invoke({"messages": "Find it."}, config)
while "__interrupt__" in result:
    result = agent.invoke(Command(resume={"decisions": [{"type": "approve"}]}), config)
