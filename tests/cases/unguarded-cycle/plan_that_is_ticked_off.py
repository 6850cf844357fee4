from typing import TypedDict

from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph

model = ChatOpenAI()


class State(TypedDict):
    tasks: list


def first_open(state):
    return next(index for index, task in enumerate(state["tasks"]) if task.status == "pending")


def ticks_off(state):
    tasks, index = state["tasks"], first_open(state)
    if model.invoke(tasks[index].text).content:
        tasks[index].status = "done"
    else:
        tasks[index].status = "failed"
    return {"tasks": tasks}


def ticks_off_a_success(state):
    tasks, index = state["tasks"], first_open(state)
    if model.invoke(tasks[index].text).content:
        tasks[index].status = "done"
    return {"tasks": tasks}


def route(state):
    for task in state["tasks"]:
        if task.status == "pending":
            return "work"
    return END


ends = StateGraph(State)
ends.add_node("work", ticks_off)
ends.add_edge(START, "work")
ends.add_conditional_edges("work", route)
ends.compile().invoke({"tasks": []})

may_not_end = StateGraph(State)
may_not_end.add_node("work", ticks_off_a_success)
may_not_end.add_edge(START, "work")
may_not_end.add_conditional_edges("work", route)  # expect: AGC101
may_not_end.compile().invoke({"tasks": []})
