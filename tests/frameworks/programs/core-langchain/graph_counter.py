# outcome: stops 3
from typing import TypedDict

from langgraph.graph import END, START, StateGraph

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    draft: str
    laps: int


def revise(state):
    return {"draft": model.invoke("Improve the draft.").content, "laps": state.get("laps", 0) + 1}


def route(state):
    return END if state.get("laps", 0) >= 3 else "revise"


builder = StateGraph(State)
builder.add_node("revise", revise)
builder.add_edge(START, "revise")
builder.add_conditional_edges("revise", route)
graph = builder.compile()
graph.invoke({"draft": ""})
