# outcome: stops
from strands import Agent
from strands.multiagent import GraphBuilder

from _fakes import Model

builder = GraphBuilder()
builder.add_node(Agent(model=Model()), "draft")
builder.add_node(Agent(model=Model()), "check")
builder.set_entry_point("draft")
builder.add_edge("draft", "check")
builder.add_edge("check", "draft")
builder.build()("Go.", limits={"total_tokens": 500})
