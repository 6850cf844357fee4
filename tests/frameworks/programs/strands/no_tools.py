# outcome: stops 1
from strands import Agent

from _fakes import Model

agent = Agent(model=Model(), system_prompt="Be brief.")
agent("Go.")
