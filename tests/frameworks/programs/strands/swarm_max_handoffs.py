# outcome: stops 6
from strands import Agent
from strands.multiagent import Swarm

from _fakes import Model

sales = Agent(name="sales", model=Model(hand_to="support"))
support = Agent(name="support", model=Model(hand_to="sales"))
Swarm([sales, support], max_handoffs=3)("Go.")
