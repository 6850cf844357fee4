from typing import TypedDict

from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph

llm = ChatOpenAI()


class State(TypedDict):
    good: bool
    tries: int


def route(state):
    return END if state["good"] or state["tries"] >= 3 else "a"


def counts_and_returns(state):
    state["tries"] = state.get("tries", 0) + 1
    return {"good": llm.invoke("Judge it").text == "yes", "tries": state["tries"]}


def adds_and_returns(state):
    state["tries"] += 1
    tries = state["tries"]
    return {"good": llm.invoke("Judge it").text == "yes", "tries": tries}


def counts_and_forgets(state):
    state["tries"] += 1
    return {"good": llm.invoke("Judge it").text == "yes"}


def returns_the_same(state):
    return {"good": llm.invoke("Judge it").text == "yes", "tries": state["tries"]}


StateGraph(State).add_node("a", counts_and_returns).add_edge(START, "a").add_conditional_edges("a", route).compile()
StateGraph(State).add_node("a", adds_and_returns).add_edge(START, "a").add_conditional_edges("a", route).compile()
forgets = StateGraph(State).add_node("a", counts_and_forgets).add_edge(START, "a")
forgets.add_conditional_edges("a", route).compile()  # expect: AGC101
same = StateGraph(State).add_node("a", returns_the_same).add_edge(START, "a")
same.add_conditional_edges("a", route).compile()  # expect: AGC101
