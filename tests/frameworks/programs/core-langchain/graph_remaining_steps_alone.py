# outcome: runs-on
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.managed import RemainingSteps

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    draft: str
    remaining_steps: RemainingSteps


def revise(state):
    return {"draft": model.invoke("Improve the draft.").content}


def route(state):
    return END if state["remaining_steps"] <= 2 else "revise"


builder = StateGraph(State)
builder.add_node("revise", revise)
builder.add_edge(START, "revise")
builder.add_conditional_edges("revise", route)  # expect: AGC101
graph = builder.compile()
graph.invoke({"draft": ""})
