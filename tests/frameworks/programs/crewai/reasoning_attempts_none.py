# outcome: runs-on
from crewai import Agent, Crew, Task
from crewai.tools import tool

from _fakes import NeverStops


@tool
def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


agent = Agent(  # expect: AGC002
    role="Clerk",
    goal="Find it",
    backstory="Thorough",
    llm=NeverStops(),
    tools=[search],
    reasoning=True,
    max_reasoning_attempts=None,
)
task = Task(description="Find it.", expected_output="A page", agent=agent)
Crew(agents=[agent], tasks=[task]).kickoff()
