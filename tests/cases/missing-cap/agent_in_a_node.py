from langchain.agents import create_agent
from langgraph.graph import START, MessagesState, StateGraph


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = create_agent("m", [search])


def research(state):
    return agent.invoke(state)  # expect: AGC001


builder = StateGraph(MessagesState)
builder.add_node("research", research)
builder.add_edge(START, "research")
builder.compile().invoke({"messages": "Find it."}, {"recursion_limit": 3})
