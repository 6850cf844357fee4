# outcome: runs-on
from langchain.agents import create_agent
from langgraph_supervisor import create_supervisor

from _fakes import NeverStops

clerk = create_agent(NeverStops(), [], name="clerk")
team = create_supervisor([clerk], model=NeverStops()).compile()
team.invoke({"messages": "Find it."})  # expect: AGC001
