# outcome: runs-on
from typing import TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Send

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    draft: str


def revise(state):
    return {"draft": model.invoke("Improve the draft.").content}


def route(state):
    return [Send("revise", state)]


builder = StateGraph(State)
builder.add_node("revise", revise)
builder.add_edge(START, "revise")
builder.add_conditional_edges("revise", route)  # expect: AGC101
graph = builder.compile()
graph.invoke({"draft": ""})
