# outcome: runs-on
from agno.agent import Agent
from agno.workflow import Loop, Step, Workflow

from _fakes import model

writer = Agent(name="writer", model=model())
loop = Loop(steps=[Step(name="draft", agent=writer)], max_iterations=10**6)  # expect: AGC004
Workflow(steps=[loop]).run("Go.")
