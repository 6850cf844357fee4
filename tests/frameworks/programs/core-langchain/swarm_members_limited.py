# outcome: runs-on
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langgraph_swarm import create_handoff_tool, create_swarm

from _fakes import NeverStops

limit = [ModelCallLimitMiddleware(run_limit=3)]
ann = create_agent(NeverStops(), [create_handoff_tool(agent_name="bob")], middleware=limit, name="ann")
bob = create_agent(NeverStops(), [create_handoff_tool(agent_name="ann")], middleware=limit, name="bob")
swarm = create_swarm([ann, bob], default_active_agent="ann").compile()
swarm.invoke({"messages": "Find it."})  # expect: AGC001
