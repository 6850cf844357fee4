from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import interrupt


def ask(state):
    return {"messages": [ChatOpenAI().invoke(state["messages"])]}


def listen(state):
    return {"messages": [interrupt("Your answer?")]}


def again(state):
    return END if "bye" in state["messages"][-1].text else "round"


told_to_pause = StateGraph(MessagesState).add_node(ask).add_edge(START, "ask").compile(interrupt_before=["ask"])
pauses = StateGraph(MessagesState).add_sequence([ask, listen]).add_edge(START, "ask").compile()
never_pauses = StateGraph(MessagesState).add_node(ask).add_edge(START, "ask").compile()

first = StateGraph(MessagesState).add_node("round", told_to_pause).add_edge(START, "round")
first.add_conditional_edges("round", again).compile()
second = StateGraph(MessagesState).add_node("round", pauses).add_edge(START, "round")
second.add_conditional_edges("round", again).compile()
third = StateGraph(MessagesState).add_node("round", never_pauses).add_edge(START, "round")
third.add_conditional_edges("round", again).compile()  # expect: AGC101
