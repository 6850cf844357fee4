# outcome: stops 3
from typing import TypedDict

from langgraph.graph import END, START, StateGraph

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    pending: list[str]


def read(state):
    model.invoke(f"Summarise {state['pending'][0]}")
    return {"pending": state["pending"][1:]}


def more(state):
    return "read" if state["pending"] else END


builder = StateGraph(State)
builder.add_node("read", read)
builder.add_edge(START, "read")
builder.add_conditional_edges("read", more)
builder.compile().invoke({"pending": ["a", "b", "c"]})
