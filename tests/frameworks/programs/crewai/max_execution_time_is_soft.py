# outcome: runs-on
# The caller gets TimeoutError, but the worker thread goes on calling the model.
import contextlib
import time

from crewai import Agent, Crew, Task
from crewai.tools import tool

from _fakes import NeverStops


@tool
def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = Agent(  # expect: AGC003
    role="Clerk",
    goal="Find it",
    backstory="Thorough",
    llm=NeverStops(delay=0.05),
    tools=[search],
    max_iter=10**9,
    max_execution_time=1,
)
task = Task(description="Find it.", expected_output="A page", agent=agent)
with contextlib.suppress(TimeoutError):
    Crew(agents=[agent], tasks=[task]).kickoff()
time.sleep(100)  # The process lives on, as a server does.
