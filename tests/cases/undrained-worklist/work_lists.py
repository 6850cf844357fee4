import operator
from typing import Annotated, TypedDict

import requests
from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, Overwrite, interrupt
from pydantic import BaseModel, Field

llm = ChatOpenAI()
LIMITED = {"recursion_limit": 40}


def union(old, new):
    return list(set(old) | set(new))


def extend(old, new):
    if not new:
        return old
    return old + new


def with_removals(old, new):
    return [item for item in old if f"-{item}" not in new] + [item for item in new if not item.startswith("-")]


class Unions(TypedDict):
    todo: Annotated[list[str], union]  # expect: AGC102


class Extends(BaseModel):
    todo: Annotated[list[str], extend] = Field(default_factory=list)  # expect: AGC102


class Lambda(TypedDict):
    todo: Annotated[list[str], lambda old, new: [*old, *new]]  # expect: AGC102


class Removes(TypedDict):
    todo: Annotated[list[str], with_removals]


class Overwritten(TypedDict):
    todo: Annotated[list[str], operator.add]


class Plain(TypedDict):
    todo: list[str]
    tries: int


class Stuck(TypedDict):
    todo: list[str]  # expect: AGC102


class StuckOnStatus(TypedDict):
    todo: list[str]  # expect: AGC102


class StuckInCommand(TypedDict):
    todo: Annotated[list[str], operator.add]  # expect: AGC102


def work(state):
    head, *rest = state["todo"]
    llm.invoke(head)
    return {"todo": rest}


def work_on_model(state):
    llm.invoke(state.todo[0])
    return {"todo": state.todo[1:]}


def overwrite(state):
    llm.invoke(state["todo"][0])
    return {"todo": Overwrite(state["todo"][1:])}


def drops_on_error(state):
    try:
        llm.invoke(state["todo"][0])
    except ConnectionError:
        print("skipped")
    return {"todo": state["todo"][1:]}


def counts_on_error(state):
    try:
        llm.invoke(state["todo"][0])
    except ConnectionError:
        return {"tries": state["tries"] + 1}
    return {"todo": state["todo"][1:]}


def keeps_on_error(state):
    todo = list(state["todo"])
    try:
        llm.invoke(todo[0])
        todo.pop(0)
    except ConnectionError:
        pass
    return {"todo": todo}


def keeps_on_status(state):
    response = requests.post("https://example.com/jobs", json=llm.invoke(state["todo"][0]).text)
    if response.status_code != 200:
        return {}
    return {"todo": state["todo"][1:]}


def jumps(state):
    if not state["todo"]:
        return Command(goto=END)
    llm.invoke(state["todo"][0])
    return Command(goto="a", update={"todo": state["todo"][1:]})


def more(state):
    return "a" if state["todo"] else END


def more_or_tired(state):
    return "a" if state["todo"] and state["tries"] < 5 else END


StateGraph(Unions).add_node("a", work).add_edge(START, "a").add_conditional_edges("a", more).compile().invoke({}, LIMITED)
StateGraph(Extends).add_node("a", work_on_model).add_edge(START, "a").add_conditional_edges("a", lambda s: "a" if s.todo else END).compile().invoke({}, LIMITED)
StateGraph(Lambda).add_node("a", work).add_edge(START, "a").add_conditional_edges("a", more).compile().invoke({}, LIMITED)
StateGraph(Removes).add_node("a", work).add_edge(START, "a").add_conditional_edges("a", more).compile().invoke({}, LIMITED)
StateGraph(Overwritten).add_node("a", overwrite).add_edge(START, "a").add_conditional_edges("a", more).compile().invoke({})
StateGraph(Plain).add_node("a", work).add_edge(START, "a").add_conditional_edges("a", more).compile().invoke({})
StateGraph(Plain).add_node("a", drops_on_error).add_edge(START, "a").add_conditional_edges("a", more).compile().invoke({})
StateGraph(Plain).add_node("a", counts_on_error).add_edge(START, "a").add_conditional_edges("a", more_or_tired).compile().invoke({})
StateGraph(Stuck).add_node("a", keeps_on_error).add_edge(START, "a").add_conditional_edges("a", more).compile().invoke({}, LIMITED)
StateGraph(StuckOnStatus).add_node("a", keeps_on_status).add_edge(START, "a").add_conditional_edges("a", more).compile().invoke({}, LIMITED)
StateGraph(StuckInCommand).add_node("a", jumps).add_edge(START, "a").compile().invoke({}, LIMITED)
StateGraph(Plain).add_node("a", jumps).add_edge(START, "a").compile().invoke({})


def delete_next(state):  # expect: AGC103
    requests.delete(f"https://example.com/accounts/{state['todo'][0]}")
    return {"todo": state["todo"][1:]}


def delete_next_if_agreed(state):
    if interrupt(state["todo"][0]):
        requests.delete(f"https://example.com/accounts/{state['todo'][0]}")
    return {"todo": state["todo"][1:]}


def delete_one(state):
    requests.delete(f"https://example.com/accounts/{state['todo'][0]}")


def delete_then_ask(state):  # expect: AGC103
    for account in state["todo"]:
        requests.delete(f"https://example.com/accounts/{account}")


StateGraph(Plain).add_node("a", delete_next).add_edge(START, "a").add_conditional_edges("a", more).compile()
StateGraph(Plain).add_node("a", delete_next_if_agreed).add_edge(START, "a").add_conditional_edges("a", more).compile()
StateGraph(Plain).add_node("a", delete_one).add_edge(START, "a").compile()
StateGraph(Plain).add_node("a", delete_then_ask).add_edge(START, "a").compile(interrupt_after=["a"])


def talk(state):
    return {"tries": len(llm.invoke("Go on").text)}


two = StateGraph(Plain)
for name in ("a", "b", "c", "d"):
    two.add_node(name, talk)
two.add_edge(START, "a")
two.add_edge("a", "b")
two.add_conditional_edges("b", lambda state: "a" if llm.invoke("Again?").text == "yes" else "c")  # expect: AGC101
two.add_edge("c", "d")
two.add_conditional_edges("d", lambda state: "c" if llm.invoke("Again?").text == "yes" else END)  # expect: AGC101
two.compile().invoke({})
