# outcome: runs-on
from langchain.agents import create_agent
from langgraph_swarm import create_handoff_tool, create_swarm

from _fakes import NeverStops

ann = create_agent(NeverStops(), [create_handoff_tool(agent_name="bob")], name="ann")
bob = create_agent(NeverStops(), [create_handoff_tool(agent_name="ann")], name="bob")
swarm = create_swarm([ann, bob], default_active_agent="ann").compile()
swarm.invoke({"messages": "Find it."})  # expect: AGC001
