import sqlite3
from typing import TypedDict

from langchain_openai import ChatOpenAI
from langgraph.graph import START, StateGraph

FORBIDDEN = ["DROP", "DELETE", "UPDATE"]


class State(TypedDict):
    sql: str | None


def write(state):
    return {"sql": ChatOpenAI().invoke("Write it.").content}


def screen(state):
    for word in FORBIDDEN:
        if word in state["sql"].upper():
            return {"sql": None}
    return {}


def run(state):
    if state["sql"]:
        sqlite3.connect("shop.db").execute(state["sql"])


def run_unscreened(state):  # expect: AGC103
    sqlite3.connect("shop.db").execute(state["sql"])


StateGraph(State).add_sequence([write, screen, run]).add_edge(START, "write").compile()
StateGraph(State).add_sequence([write, run_unscreened]).add_edge(START, "write").compile()
