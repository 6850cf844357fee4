# outcome: pauses 1
import json
import sqlite3

from agents import Agent, FunctionTool, Runner

from _fakes import never_stops

db = sqlite3.connect(":memory:", check_same_thread=False)
db.executescript("CREATE TABLE accounts (id); INSERT INTO accounts VALUES (1)")


async def delete(context, arguments):
    for account in json.loads(arguments)["ids"]:
        db.execute("DELETE FROM accounts WHERE id = ?", (account,))
    return "deleted"


schema = {"type": "object", "properties": {"ids": {"type": "array", "items": {"type": "integer"}}}, "required": ["ids"]}
purge = FunctionTool("purge", "Delete accounts.", schema, delete, needs_approval=True)
agent = Agent(name="Clerk", model=never_stops(), tools=[purge])
assert Runner.run_sync(agent, "Clean up.").interruptions
assert db.execute("SELECT id FROM accounts").fetchall()
