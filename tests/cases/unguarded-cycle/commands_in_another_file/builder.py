from langgraph.graph import START, MessagesState, StateGraph
from nodes import supervisor, worker

builder = StateGraph(MessagesState)
builder.add_node("supervisor", supervisor)
builder.add_node("worker", worker)
builder.add_edge(START, "supervisor")
builder.compile().invoke({"messages": []})
