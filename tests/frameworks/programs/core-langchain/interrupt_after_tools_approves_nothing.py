# outcome: pauses 1
import sqlite3

from langchain.agents import create_agent

from _fakes import NeverStops

db = sqlite3.connect(":memory:", check_same_thread=False)
db.executescript("CREATE TABLE accounts (id); INSERT INTO accounts VALUES (1)")


def purge(ids: list[int]) -> str:  # expect: AGC103
    """Delete accounts."""
    for account in ids:
        db.execute("DELETE FROM accounts WHERE id = ?", (account,))
    return "deleted"


agent = create_agent(NeverStops(), [purge], interrupt_after=["tools"])
agent.invoke({"messages": "Clean up."})
assert not db.execute("SELECT id FROM accounts").fetchall()
