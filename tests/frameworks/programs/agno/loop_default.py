# outcome: stops 3
from agno.agent import Agent
from agno.workflow import Loop, Step, Workflow

from _fakes import model

writer = Agent(name="writer", model=model())
loop = Loop(steps=[Step(name="draft", agent=writer)])
Workflow(steps=[loop]).run("Go.")
