# outcome: runs-on
from camel.agents import ChatAgent
from _fakes import model, search

agent = ChatAgent("Search.", model=model(), tools=[search], step_timeout=1)  # expect: AGC003
agent.step("Go.")
