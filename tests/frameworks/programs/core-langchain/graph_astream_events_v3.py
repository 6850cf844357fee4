# outcome: runs-on
import asyncio
from typing import TypedDict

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
builder.add_conditional_edges("revise", route)  # expect: AGC101
graph = builder.compile()


async def main():
    async for event in await graph.astream_events({"draft": ""}, version="v3"):
        print(event)


asyncio.run(main())
