# outcome: stops 2
import sqlite3

from crewai import Agent, Crew, Task
from crewai.tools import tool

from _fakes import NeverStops

db = sqlite3.connect(":memory:", check_same_thread=False)
db.executescript("CREATE TABLE accounts (id); INSERT INTO accounts VALUES (1)")


@tool
def purge(ids: list[int]) -> str:  # expect: AGC103
    """Delete accounts."""
    for account in ids:
        db.execute("DELETE FROM accounts WHERE id = ?", (account,))
    return "deleted"


agent = Agent(
    role="Clerk",
    goal="Find it",
    backstory="Thorough",
    llm=NeverStops("purge", {"ids": [1]}),
    tools=[purge],
    max_iter=1,
)
task = Task(description="Find it.", expected_output="A page", agent=agent)
Crew(agents=[agent], tasks=[task]).kickoff()
assert not db.execute("SELECT id FROM accounts").fetchall()
