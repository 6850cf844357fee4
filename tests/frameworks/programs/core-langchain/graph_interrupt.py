# outcome: pauses 1
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import interrupt

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    draft: str


def revise(state):
    draft = model.invoke("Improve the draft.").content
    interrupt(draft)
    return {"draft": draft}


def route(state):
    return END if state["draft"] == "Done." else "revise"


builder = StateGraph(State)
builder.add_node("revise", revise)
builder.add_edge(START, "revise")
builder.add_conditional_edges("revise", route)
graph = builder.compile()
assert "__interrupt__" in graph.invoke({"draft": ""})
