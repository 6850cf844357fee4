# outcome: pauses 1
import sqlite3

from agents import Agent, Runner, function_tool

from _fakes import never_stops

db = sqlite3.connect(":memory:", check_same_thread=False)
db.executescript("CREATE TABLE accounts (id); INSERT INTO accounts VALUES (1)")


async def many(context, arguments, call_id):
    return len(arguments["ids"]) > 5


@function_tool(needs_approval=many)
def purge(ids: list[int]) -> str:
    """Delete accounts."""
    for account in ids:
        db.execute("DELETE FROM accounts WHERE id = ?", (account,))
    return "deleted"


agent = Agent(name="Clerk", model=never_stops(arguments={"ids": [1, 2, 3, 4, 5, 6]}), tools=[purge])
assert Runner.run_sync(agent, "Clean up.").interruptions
assert db.execute("SELECT id FROM accounts").fetchall()
