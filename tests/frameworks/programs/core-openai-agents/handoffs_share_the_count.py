# outcome: stops 10 MaxTurnsExceeded
from agents import Agent, Runner

from _fakes import never_stops

ann = Agent(name="ann", model=never_stops())
bob = Agent(name="bob", model=never_stops(), handoffs=[ann])
ann.handoffs.append(bob)
Runner.run_sync(ann, "Find it.")
