# outcome: stops 3
import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    draft: str
    laps: Annotated[int, operator.add]


def revise(state):
    return {"draft": model.invoke("Improve the draft.").content, "laps": 1}


def route(state):
    return END if state.get("laps", 0) >= 3 else "revise"


builder = StateGraph(State)
builder.add_node("revise", revise)
builder.add_edge(START, "revise")
builder.add_conditional_edges("revise", route)
graph = builder.compile()
graph.invoke({"draft": ""})
