from typing import TypedDict

from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph


class State(TypedDict):
    query: str
    is_valid: bool
    error: str | None
    retries: int


def write(state):
    is_a_retry = bool(state.get("error"))
    return {"query": ChatOpenAI().invoke("Write it.").content, "retries": state["retries"] + 1 if is_a_retry else 0}


def check(state):
    if "select" in state["query"]:
        return {"is_valid": True, "error": None}
    return {"is_valid": False, "error": "It is no query."}


def route(state):
    return END if state["is_valid"] or state["retries"] >= 3 else "write"


graph = StateGraph(State).add_node("write", write).add_node("check", check)
graph.add_edge(START, "write").add_edge("write", "check").add_conditional_edges("check", route).compile()
