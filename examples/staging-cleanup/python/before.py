"""The clean-up agent as it ran on the day of the incident."""

from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from staging import STALE_REPORT, HardStop, connect, model, print_summary


class State(TypedDict):
    target_ids: list[str]
    next_id: str


def delete_account(account_id: str) -> str:
    connect().execute("DELETE FROM accounts WHERE id = ?", (account_id,))
    return "deleted"


def router(state: State):
    reply = model.invoke(f"Which stale account should go next? {state['target_ids']}")
    return {"next_id": reply.text}


def delete(state: State):
    account_id = state["next_id"]
    try:
        outcome = delete_account(account_id)
    except ConnectionError as error:
        print(f"{account_id}: {error}")
        return {}
    print(f"{account_id}: {outcome}")
    return {"target_ids": [target for target in state["target_ids"] if target != account_id]}


def more_to_delete(state: State):
    return "router" if state["target_ids"] else END


builder = StateGraph(State)
builder.add_node("router", router)
builder.add_node("delete", delete)
builder.add_edge(START, "router")
builder.add_edge("router", "delete")
builder.add_conditional_edges("delete", more_to_delete)
graph = builder.compile()

if __name__ == "__main__":
    try:
        graph.invoke({"target_ids": STALE_REPORT})
    except HardStop as error:
        print(f"hard stop: {error}")
    print_summary()
