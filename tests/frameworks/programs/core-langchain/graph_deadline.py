# outcome: stops
import time
from typing import TypedDict

from langgraph.graph import END, START, StateGraph

from _fakes import NeverStops

model = NeverStops(delay=0.05)


class State(TypedDict):
    draft: str
    deadline: float


def revise(state):
    return {"draft": model.invoke("Improve the draft.").content}


def route(state):
    return END if time.monotonic() > state["deadline"] else "revise"


builder = StateGraph(State)
builder.add_node("revise", revise)
builder.add_edge(START, "revise")
builder.add_conditional_edges("revise", route)
graph = builder.compile()
graph.invoke({"draft": "", "deadline": time.monotonic() + 1})
