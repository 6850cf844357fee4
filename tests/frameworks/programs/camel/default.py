# outcome: runs-on
from camel.agents import ChatAgent
from _fakes import model, search

agent = ChatAgent("Search.", model=model(), tools=[search])  # expect: AGC001
agent.step("Go.")
