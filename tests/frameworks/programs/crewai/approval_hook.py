# outcome: pauses 2
# The second call is the forced answer that follows the refusal.
import io
import sqlite3
import sys

from crewai import Agent, Crew, Task
from crewai.hooks import before_tool_call
from crewai.tools import tool

from _fakes import NeverStops

db = sqlite3.connect(":memory:", check_same_thread=False)
db.executescript("CREATE TABLE accounts (id); INSERT INTO accounts VALUES (1)")


@tool
def purge(ids: list[int]) -> str:
    """Delete accounts."""
    for account in ids:
        db.execute("DELETE FROM accounts WHERE id = ?", (account,))
    return "deleted"


@before_tool_call
def ask(context):
    return context.request_human_input(prompt=f"Allow {context.tool_name}?") == "yes"


sys.stdin = io.StringIO("no\n")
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
assert not sys.stdin.read()
assert db.execute("SELECT id FROM accounts").fetchall()
