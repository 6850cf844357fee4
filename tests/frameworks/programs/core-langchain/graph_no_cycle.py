# outcome: stops 1
from typing import TypedDict

from langgraph.graph import END, START, StateGraph

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    draft: str


def revise(state):
    return {"draft": model.invoke("Improve the draft.").content}


builder = StateGraph(State)
builder.add_node("revise", revise)
builder.add_edge(START, "revise")
builder.add_edge("revise", END)
graph = builder.compile()
graph.invoke({"draft": ""})
