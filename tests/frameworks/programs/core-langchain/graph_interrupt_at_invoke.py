# outcome: pauses 1
from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, StateGraph

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    draft: str


def revise(state):
    return {"draft": model.invoke("Improve the draft.").content}


def route(state):
    return END if state["draft"] == "Done." else "revise"


builder = StateGraph(State)
builder.add_node("revise", revise)
builder.add_edge(START, "revise")
builder.add_conditional_edges("revise", route)
graph = builder.compile(checkpointer=InMemorySaver())
config = {"configurable": {"thread_id": "1"}}
graph.invoke({"draft": ""}, config, interrupt_after=["revise"])
assert graph.get_state(config).next == ("revise",)
