import operator
from typing import Annotated, Literal, TypedDict

from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig
from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, MessagesState, StateGraph, add_messages
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command, Send, interrupt

llm = ChatOpenAI()


class State(TypedDict, total=False):
    messages: Annotated[list, add_messages]
    history: list[str]
    plan: list[str]
    past: Annotated[list, operator.add]
    response: str
    error: str | None
    n: int
    num: int
    phase: str
    max_rounds: int
    asked: bool
    meta: dict


def call(state):
    return {"messages": [llm.invoke(state["messages"])]}


def call_and_append(state):
    history = state["history"]
    history.append(llm.invoke(history).text)
    return {"history": history}


def by_history():
    graph = StateGraph(State).add_node("a", call_and_append).add_edge(START, "a")
    return graph.add_conditional_edges("a", lambda state: END if len(state["history"]) >= 6 else "a").compile()


def call_and_number(state):
    num = state.get("num") or 0
    num += 1
    return {**call(state), "num": num}


def by_state_limit():
    graph = StateGraph(State).add_node("a", call_and_number).add_edge(START, "a")
    return graph.add_conditional_edges("a", lambda state: END if state["num"] == state["max_rounds"] else "a").compile()


def by_step(state, config: RunnableConfig):
    return END if config["metadata"]["langgraph_step"] > 10 else "a"


def by_metadata():
    return StateGraph(State).add_node("a", call).add_edge(START, "a").add_conditional_edges("a", by_step).compile()


def by_ai_messages(state):
    replies = [message for message in state["messages"] if isinstance(message, AIMessage)]
    return END if len(replies) > 3 else "a"


def by_replies():
    return StateGraph(State).add_node("a", call).add_edge(START, "a").add_conditional_edges("a", by_ai_messages).compile()


def with_final_answer(state):
    if state.get("n", 0) >= 8:
        return {"messages": [llm.invoke(state["messages"])]}
    return {"messages": [llm.bind_tools([print]).invoke(state["messages"])], "n": state.get("n", 0) + 1}


def withholds_tools():
    graph = StateGraph(State).add_node("a", with_final_answer).add_node("tools", ToolNode([print]))
    return graph.add_edge(START, "a").add_edge("tools", "a").add_conditional_edges("a", tools_condition).compile()


def first_phase(state):
    return {**call(state), "phase": "review"}


def phases():
    graph = StateGraph(State).add_node("hub", lambda state: state).add_node("a", first_phase).add_edge(START, "hub").add_edge("a", "hub")
    return graph.add_conditional_edges("hub", lambda state: "a" if state["phase"] == "draft" else END).compile()


def once_more(state):
    return {**call(state), "asked": True}


def retries_once():
    graph = StateGraph(State).add_node("hub", call).add_node("a", once_more).add_edge(START, "hub").add_edge("a", "hub")
    return graph.add_conditional_edges("hub", lambda state: "a" if state["error"] and not state.get("asked") else END).compile()


def person(state):
    return {"messages": [input("> ")]}


def chats():
    graph = StateGraph(State).add_node("a", call).add_node(person).add_edge(START, "person").add_edge("person", "a").add_edge("a", "person")
    return graph.compile()


def attempt(state):
    try:
        return {"response": llm.invoke(state["messages"]).text, "error": None}
    except ValueError as error:
        return {"error": str(error), "n": state["n"] + 1}


def retries():
    graph = StateGraph(State).add_node("a", attempt).add_edge(START, "a")
    return graph.add_conditional_edges("a", lambda state: "a" if state["error"] and state["n"] < 3 else END).compile()
def retries_for_ever():
    graph = StateGraph(State).add_node("a", attempt).add_edge(START, "a")
    return graph.add_conditional_edges("a", lambda state: "a" if state["error"] else END).compile()  # expect: AGC101


def replan(state):
    action = llm.invoke(state["plan"])
    if action.text.startswith("Answer"):
        return {"response": action.text}
    return {"plan": action.text.splitlines()}


def finished(state):
    if "response" in state and state["response"]:
        return END
    return "a"


def plans_and_executes():
    graph = StateGraph(State).add_node("a", call).add_node(replan).add_edge(START, "a").add_edge("a", "replan")
    return graph.add_conditional_edges("replan", finished, ["a", END]).compile()  # expect: AGC101


def review(state) -> Command[Literal["tools", "a"]]:
    return Command(goto="tools" if interrupt("Run it?") else "a")


def reviewed():
    graph = StateGraph(MessagesState).add_node("a", call).add_node(review).add_node("tools", ToolNode([print]))
    graph.add_edge(START, "a").add_edge("tools", "a")
    return graph.add_conditional_edges("a", tools_condition, {"tools": "review", END: END}).compile()


def fans_out():
    graph = StateGraph(State).add_node("a", call).add_node("b", call).add_edge(START, "a").add_edge("b", END)
    return graph.add_conditional_edges("a", lambda state: [Send("b", step) for step in state["plan"]], ["b"]).compile()


def inner():
    graph = StateGraph(MessagesState).add_node("a", call).add_node("tools", ToolNode([print]))
    return graph.add_edge(START, "a").add_edge("tools", "a").add_conditional_edges("a", tools_condition).compile()


def limited_by_its_parent():
    outer = StateGraph(MessagesState).add_node("inner", inner()).add_edge(START, "inner").compile()
    return outer.invoke({}, {"recursion_limit": 10})


def for_a_node():
    graph = StateGraph(MessagesState).add_node("a", call).add_node("tools", ToolNode([print]))
    return graph.add_edge(START, "a").add_edge("tools", "a").add_conditional_edges("a", tools_condition).compile()


CHILD = for_a_node()


def delegate(state):
    return CHILD.invoke(state)


def limited_through_a_node():
    outer = StateGraph(MessagesState).add_node(delegate).add_edge(START, "delegate").compile()
    return outer.invoke({}, {"recursion_limit": 10})


def arithmetic():
    graph = StateGraph(State).add_node("a", lambda state: {"n": state["n"] // 2}).add_edge(START, "a")
    return graph.add_conditional_edges("a", lambda state: END if state["n"] % 2 else "a").compile()
