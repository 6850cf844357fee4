# outcome: stops 3
from typing import Annotated, TypedDict

from langchain_core.messages import RemoveMessage
from langgraph.graph import END, START, StateGraph
from langgraph.graph.message import add_messages

from _fakes import NeverStops

model = NeverStops()


class State(TypedDict):
    messages: Annotated[list, add_messages]


def read(state):
    model.invoke(f"Summarise {state['messages'][0]}")
    return {"messages": [RemoveMessage(id=state["messages"][0].id)]}


def more(state):
    return "read" if state["messages"] else END


builder = StateGraph(State)
builder.add_node("read", read)
builder.add_edge(START, "read")
builder.add_conditional_edges("read", more)
builder.compile().invoke({"messages": ["a", "b", "c"]})
