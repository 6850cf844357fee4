# outcome: stops
from strands import Agent
from strands.multiagent import GraphBuilder

from _fakes import Model

builder = GraphBuilder()
builder.add_node(Agent(model=Model(delay=0.1)), "draft")
builder.add_node(Agent(model=Model(delay=0.1)), "check")
builder.set_entry_point("draft")
builder.add_edge("draft", "check")
builder.add_edge("check", "draft")
builder.set_execution_timeout(2)
builder.build()("Go.")
