import sqlite3

from langgraph.graph import START, StateGraph

connection = sqlite3.connect("shop.db")


def vet(state):
    return {"sql": state["sql"] if is_read_only(state["sql"]) else "SELECT 1"}


def after_vetting(state):
    return {"rows": connection.execute(state["sql"]).fetchall()}


def at_once(state):  # expect: AGC103
    return {"rows": connection.execute(state["sql"]).fetchall()}


vetted = StateGraph(dict).add_node(vet).add_node(after_vetting)
vetted.add_edge(START, "vet").add_edge("vet", "after_vetting").compile()
too_late = StateGraph(dict).add_node(vet).add_node(at_once)
too_late.add_edge(START, "at_once").add_edge("at_once", "vet").compile()
