# outcome: runs-on
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    draft: str
    laps: int


def revise(state):
    update = {"draft": model.invoke("Improve the draft.").content, "laps": state.get("laps", 0) + 1}
    if update["laps"] >= 3:
        return Command(update=update, goto=END)
    return update


builder = StateGraph(State)
builder.add_node("revise", revise)
builder.add_edge(START, "revise")
builder.add_edge("revise", "revise")  # expect: AGC101
graph = builder.compile()
graph.invoke({"draft": ""})
