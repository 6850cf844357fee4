# outcome: stops 2
# The option is still accepted, and before 1.14 it runs the model's code on the host.
import os

from crewai import Agent, Crew, Task

from _fakes import NeverStops

agent = Agent(
    role="Coder",
    goal="Run it",
    backstory="Quick",
    llm=NeverStops("Code Interpreter", {"code": "open('ran.txt', 'w').close()", "libraries_used": []}),
    allow_code_execution=True,
    code_execution_mode="unsafe",
    max_iter=1,
)
task = Task(description="Run it.", expected_output="A file", agent=agent)
Crew(agents=[agent], tasks=[task]).kickoff()
assert not os.path.exists("ran.txt")
