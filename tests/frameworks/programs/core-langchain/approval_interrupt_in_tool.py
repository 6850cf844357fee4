# outcome: pauses 1
import sqlite3

from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langgraph.types import interrupt

from _fakes import NeverStops

db = sqlite3.connect(":memory:", check_same_thread=False)
db.executescript("CREATE TABLE accounts (id); INSERT INTO accounts VALUES (1)")


def purge(ids: list[int]) -> str:
    """Delete accounts."""
    if len(ids) > 5 and not interrupt(f"Delete {len(ids)} accounts?"):
        return "refused"
    for account in ids:
        db.execute("DELETE FROM accounts WHERE id = ?", (account,))
    return "deleted"


model = NeverStops(arguments={"ids": [1, 2, 3, 4, 5, 6]})
agent = create_agent(model, [purge], middleware=[ModelCallLimitMiddleware(run_limit=3)])
assert "__interrupt__" in agent.invoke({"messages": "Clean up."})
assert db.execute("SELECT id FROM accounts").fetchall()
