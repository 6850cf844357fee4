from langgraph.graph import END, START, StateGraph

from nodes import remove
from state import CleanupState

builder = StateGraph(CleanupState)
builder.add_node("remove", remove)  # expect: AGC103
builder.add_edge(START, "remove")
builder.add_conditional_edges("remove", lambda state: "remove" if state["ids"] else END)
graph = builder.compile()
