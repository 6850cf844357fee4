# outcome: stops 3
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    draft: str
    laps: int


def revise(state):
    if state.get("laps", 0) >= 3:
        return Command(goto=END)
    draft = model.invoke("Improve the draft.").content
    return Command(update={"draft": draft, "laps": state.get("laps", 0) + 1}, goto="revise")


builder = StateGraph(State)
builder.add_node("revise", revise)
builder.add_edge(START, "revise")
graph = builder.compile()
graph.invoke({"draft": ""})
