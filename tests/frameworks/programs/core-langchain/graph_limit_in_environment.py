# outcome: stops 3 GraphRecursionError
import os
from typing import TypedDict

# LangGraph reads this as it is imported.
os.environ["LANGGRAPH_DEFAULT_RECURSION_LIMIT"] = "3"

from langgraph.graph import END, START, StateGraph

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    draft: str


def revise(state):
    return {"draft": model.invoke("Improve the draft.").content}


def route(state):
    return END if state["draft"] == "Done." else "revise"


builder = StateGraph(State)
builder.add_node("revise", revise)
builder.add_edge(START, "revise")
builder.add_conditional_edges("revise", route)
graph = builder.compile()
graph.invoke({"draft": ""})
