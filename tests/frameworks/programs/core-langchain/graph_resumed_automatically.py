# outcome: runs-on
from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, interrupt

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    draft: str


def revise(state):
    draft = model.invoke("Improve the draft.").content
    interrupt(draft)
    return {"draft": draft}


def route(state):
    return END if state["draft"] == "Done." else "revise"


builder = StateGraph(State)
builder.add_node("revise", revise)
builder.add_edge(START, "revise")
builder.add_conditional_edges("revise", route)
graph = builder.compile(checkpointer=InMemorySaver())
config = {"configurable": {"thread_id": "1"}, "recursion_limit": 5}
result = graph.invoke({"draft": ""}, config)
while "__interrupt__" in result:  # expect: AGC005
    result = graph.invoke(Command(resume=True), config)
