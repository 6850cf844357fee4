# outcome: pauses 1
import sqlite3

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.prebuilt import create_react_agent

from _fakes import NeverStops

db = sqlite3.connect(":memory:", check_same_thread=False)
db.executescript("CREATE TABLE accounts (id); INSERT INTO accounts VALUES (1)")


def purge(ids: list[int]) -> str:
    """Delete accounts."""
    for account in ids:
        db.execute("DELETE FROM accounts WHERE id = ?", (account,))
    return "deleted"


agent = create_react_agent(NeverStops(), [purge], checkpointer=InMemorySaver(), interrupt_before=["tools"])
config = {"configurable": {"thread_id": "1"}}
agent.invoke({"messages": "Clean up."}, config)
assert agent.get_state(config).next == ("tools",)
assert db.execute("SELECT id FROM accounts").fetchall()
