# outcome: pauses 1
import sqlite3

from deepagents import create_deep_agent
from langchain.agents.middleware import ModelCallLimitMiddleware

from _fakes import NeverStops

db = sqlite3.connect(":memory:", check_same_thread=False)
db.executescript("CREATE TABLE accounts (id); INSERT INTO accounts VALUES (1)")


def purge(ids: list[int]) -> str:
    """Delete accounts."""
    for account in ids:
        db.execute("DELETE FROM accounts WHERE id = ?", (account,))
    return "deleted"


model = NeverStops(prefer=["purge"])
limit = ModelCallLimitMiddleware(run_limit=3)
agent = create_deep_agent(model, [purge], middleware=[limit], interrupt_on={"purge": True})
assert "__interrupt__" in agent.invoke({"messages": "Clean up."})
assert db.execute("SELECT id FROM accounts").fetchall()
