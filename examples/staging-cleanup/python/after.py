"""The clean-up agent after the repair. It pauses for approval; run it with --approve to give that."""

import json
import sys
from typing import Annotated, TypedDict
from urllib.request import Request, urlopen

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, interrupt
from staging import STALE_REPORT, connect, model, print_summary, start_webhook

MAX_ATTEMPTS = 10
APPROVAL_THRESHOLD = 5


def only_shrinks(current: list[str], update: list[str]) -> list[str]:
    """Once the list is filled, an update can take ids off it but cannot add any."""
    return [target for target in update if not current or target in current]


class State(TypedDict):
    target_ids: Annotated[list[str], only_shrinks]
    next_id: str
    attempts: int


def delete_account(account_id: str) -> str:
    cursor = connect().execute("DELETE FROM accounts WHERE id = ?", (account_id,))
    return "deleted" if cursor.rowcount else "no such account"


def approve(state: State):
    if len(state["target_ids"]) > APPROVAL_THRESHOLD:
        approved = interrupt({"question": "Delete these accounts?", "ids": state["target_ids"]})
        if not approved:
            return {"target_ids": []}
    return {}


def router(state: State):
    reply = model.invoke(f"Which stale account should go next? {state['target_ids']}")
    return {"next_id": reply.text, "attempts": state["attempts"] + 1}


def delete(state: State):
    account_id = state["next_id"]
    if account_id not in state["target_ids"]:
        print(f"{account_id}: not on the list")
        return {}
    try:
        outcome = delete_account(account_id)
    except ConnectionError as error:
        print(f"{account_id}: {error}")
        return {}
    print(f"{account_id}: {outcome}")
    return {"target_ids": [target for target in state["target_ids"] if target != account_id]}


def more_to_delete(state: State):
    if state["attempts"] >= MAX_ATTEMPTS:
        return END
    return "router" if state["target_ids"] else END


builder = StateGraph(State)
builder.add_node("approve", approve)
builder.add_node("router", router)
builder.add_node("delete", delete)
builder.add_edge(START, "approve")
builder.add_conditional_edges("approve", more_to_delete)
builder.add_edge("router", "delete")
builder.add_conditional_edges("delete", more_to_delete)
graph = builder.compile(checkpointer=InMemorySaver())


def notify(webhook: str, question: dict) -> None:
    request = Request(webhook, json.dumps(question).encode(), {"Content-Type": "application/json"})
    urlopen(request, timeout=10).close()


if __name__ == "__main__":
    config = {"configurable": {"thread_id": "cleanup"}}
    state = graph.invoke({"target_ids": STALE_REPORT, "attempts": 0}, config)
    if "__interrupt__" in state:
        # A node runs again from its top when it resumes, so the message is sent from here.
        notify(start_webhook(), state["__interrupt__"][0].value)
        print("paused for approval")
        if "--approve" in sys.argv:
            state = graph.invoke(Command(resume=True), config)
    print("still to do:", ", ".join(state["target_ids"]))
    print_summary()
