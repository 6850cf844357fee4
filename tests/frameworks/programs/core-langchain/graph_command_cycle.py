# outcome: runs-on
from typing import TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    draft: str


def revise(state):
    draft = model.invoke("Improve the draft.").content
    return Command(update={"draft": draft}, goto="revise")  # expect: AGC101


builder = StateGraph(State)
builder.add_node("revise", revise)
builder.add_edge(START, "revise")
graph = builder.compile()
graph.invoke({"draft": ""})
