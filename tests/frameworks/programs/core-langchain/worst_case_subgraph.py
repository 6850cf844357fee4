# outcome: stops 8 GraphRecursionError
# worst-case: 64
from langgraph.graph import START, MessagesState, StateGraph

from _fakes import NeverStops

model = NeverStops()


def think(state):
    return {"messages": model.invoke(state["messages"])}


inner = StateGraph(MessagesState)
inner.add_node("think", think)
inner.add_edge(START, "think")
inner.add_edge("think", "think")

outer = StateGraph(MessagesState)
outer.add_node("inner", inner.compile().with_config(recursion_limit=3))
outer.add_edge(START, "inner")
outer.add_edge("inner", "inner")
outer.compile().invoke({"messages": "Find it."}, {"recursion_limit": 8})
