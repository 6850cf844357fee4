# outcome: runs-on
import json
from typing import TypedDict

from langgraph.graph import END, START, StateGraph

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    pending: list[str]  # expect: AGC102


def read(state):
    try:
        json.loads(model.invoke(state["pending"][0]).content)
    except ValueError:
        return {}
    return {"pending": state["pending"][1:]}


def more(state):
    return "read" if state["pending"] else END


builder = StateGraph(State)
builder.add_node("read", read)
builder.add_edge(START, "read")
builder.add_conditional_edges("read", more)  # expect: AGC101
builder.compile().invoke({"pending": ["a", "b", "c"]})
