# outcome: pauses 1 HumanRejectedException
import io
import os
import sqlite3
import sys

from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
from langchain_community.callbacks import HumanApprovalCallbackHandler
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.tools import tool

from _fakes import NeverStops

db = sqlite3.connect(":memory:", check_same_thread=False)
db.executescript("CREATE TABLE accounts (id); INSERT INTO accounts VALUES (1)")


@tool
def purge(ids: list[int]) -> str:
    """Delete accounts."""
    for account in ids:
        db.execute("DELETE FROM accounts WHERE id = ?", (account,))
    return "deleted"


prompt = ChatPromptTemplate([("human", "{input}"), ("placeholder", "{agent_scratchpad}")])
executor = AgentExecutor(agent=create_tool_calling_agent(NeverStops(), [purge], prompt), tools=[purge])
sys.stdin = io.StringIO("no\n")
try:
    executor.invoke({"input": "Clean up."}, {"callbacks": [HumanApprovalCallbackHandler()]})
finally:
    if not db.execute("SELECT id FROM accounts").fetchall():
        os._exit(1)
