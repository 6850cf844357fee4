import operator
import shutil
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Overwrite as Replace
from langgraph.types import interrupt as lg_pause


class State(TypedDict):
    folders: Annotated[list[str], operator.add]


def clean(state):
    if lg_pause(state["folders"][0]):
        shutil.rmtree(state["folders"][0])
    return {"folders": Replace(state["folders"][1:])}


builder = StateGraph(State)
builder.add_node("clean", clean)
builder.add_edge(START, "clean")
builder.add_conditional_edges("clean", lambda state: "clean" if state["folders"] else END)
