# outcome: runs-on
import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    pending: Annotated[list[str], operator.add]  # expect: AGC102


def read(state):
    model.invoke(f"Summarise {state['pending'][0]}")
    return {"pending": []}


def more(state):
    return "read" if state["pending"] else END


builder = StateGraph(State)
builder.add_node("read", read)
builder.add_edge(START, "read")
builder.add_conditional_edges("read", more)  # expect: AGC101
builder.compile().invoke({"pending": ["a", "b", "c"]})
