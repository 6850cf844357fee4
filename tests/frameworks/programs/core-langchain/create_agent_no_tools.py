# outcome: stops 1
from langchain.agents import create_agent

from _fakes import NeverStops

agent = create_agent(NeverStops(), tools=[])
agent.invoke({"messages": "Find it."})
