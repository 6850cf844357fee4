# outcome: stops 12 GraphRecursionError
# worst-case: 12
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langgraph.graph import START, MessagesState, StateGraph

from _fakes import NeverStops


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


model = NeverStops()
agent = create_agent(model, [search], middleware=[ModelCallLimitMiddleware(run_limit=3)])


def research(state):
    return agent.invoke(state, {"recursion_limit": 100})


def review(state):
    return {"messages": model.invoke(state["messages"])}


graph = StateGraph(MessagesState)
graph.add_node("research", research)
graph.add_node("review", review)
graph.add_edge(START, "research")
graph.add_edge("research", "review")
graph.add_edge("review", "research")
graph.compile().invoke({"messages": "Find it."}, {"recursion_limit": 6})
