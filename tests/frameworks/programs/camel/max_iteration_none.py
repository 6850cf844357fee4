# outcome: runs-on
from camel.agents import ChatAgent
from _fakes import model, search

agent = ChatAgent("Search.", model=model(), tools=[search], max_iteration=None)  # expect: AGC002
agent.step("Go.")
