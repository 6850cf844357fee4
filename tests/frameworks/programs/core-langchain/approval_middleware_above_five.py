# outcome: pauses 1
import sqlite3

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, ModelCallLimitMiddleware

from _fakes import NeverStops

db = sqlite3.connect(":memory:", check_same_thread=False)
db.executescript("CREATE TABLE accounts (id); INSERT INTO accounts VALUES (1)")


def purge(ids: list[int]) -> str:
    """Delete accounts."""
    for account in ids:
        db.execute("DELETE FROM accounts WHERE id = ?", (account,))
    return "deleted"


review = {"allowed_decisions": ["approve", "reject"], "when": lambda call: len(call.tool_call["args"]["ids"]) > 5}
middleware = [HumanInTheLoopMiddleware(interrupt_on={"purge": review}), ModelCallLimitMiddleware(run_limit=3)]
agent = create_agent(NeverStops(arguments={"ids": [1, 2, 3, 4, 5, 6]}), [purge], middleware=middleware)
assert "__interrupt__" in agent.invoke({"messages": "Clean up."})
assert db.execute("SELECT id FROM accounts").fetchall()
