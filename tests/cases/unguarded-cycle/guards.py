import operator
import time
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypedDict

from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command
from pydantic import BaseModel

llm = ChatOpenAI()
MAX_TRIES = 3


class State(TypedDict):
    draft: str
    summary: str
    score: int
    tries: int
    good: bool
    next: str
    deadline: float
    notes: Annotated[list[str], operator.add]


def write(state):
    return {"draft": llm.invoke(state["draft"]).text}


def write_and_count(state):
    tries = state.get("tries", 0)
    return {"draft": llm.invoke(state["draft"]).text, "tries": tries + 1}


def write_in_place(state):
    state["draft"] = llm.invoke(state["draft"]).text
    state["tries"] += 1
    return state


def write_and_reset(state):
    return {"draft": llm.invoke(state["draft"]).text, "tries": 0}


def grade(state):
    return {"good": llm.invoke(state["draft"]).text == "yes", "score": int(llm.invoke("Score it").text)}


def grade_or_give_up(state):
    if state["tries"] >= MAX_TRIES:
        return {"good": True}
    return {"good": llm.invoke(state["draft"]).text == "yes"}


def grade_and_warn(state):
    if state["tries"] >= MAX_TRIES:
        print("this is taking long")
    return {"good": llm.invoke(state["draft"]).text == "yes"}


def until_good(state) -> Literal["again", "done"]:
    return "done" if state["good"] else "again"


def until_score(state):
    return "again" if state["score"] < 8 else "done"


def until_good_or_tired(state):
    tired = state["tries"] >= MAX_TRIES
    if tired or state["good"]:
        return "done"
    return "again"


def until_good_and_tired(state):
    return "done" if state["good"] and state["tries"] >= MAX_TRIES else "again"


def out_of_tries(state):
    return state["tries"] >= MAX_TRIES


def until_helper_says(state):
    return "done" if state["good"] or out_of_tries(state) else "again"


def until_deadline(state):
    return "done" if state["good"] or time.time() > state["deadline"] else "again"


WAYS = {"again": "write", "done": END}
def model_decides():
    graph = StateGraph(State).add_node("write", write).add_node("grade", grade).add_edge(START, "write").add_edge("write", "grade")
    return graph.add_conditional_edges("grade", until_good, WAYS).compile()  # expect: AGC101
def score_decides():
    graph = StateGraph(State).add_node("write", write).add_node("grade", grade).add_edge(START, "write").add_edge("write", "grade")
    return graph.add_conditional_edges("grade", until_score, WAYS).compile()  # expect: AGC101
def counted():
    graph = StateGraph(State).add_node("write", write_and_count).add_node("grade", grade).add_edge(START, "write").add_edge("write", "grade")
    return graph.add_conditional_edges("grade", until_good_or_tired, WAYS).compile()
def counted_in_place():
    graph = StateGraph(State).add_node("write", write_in_place).add_node("grade", grade).add_edge(START, "write").add_edge("write", "grade")
    return graph.add_conditional_edges("grade", until_helper_says, WAYS).compile()
def never_counted():
    graph = StateGraph(State).add_node("write", write).add_node("grade", grade).add_edge(START, "write").add_edge("write", "grade")
    return graph.add_conditional_edges("grade", until_good_or_tired, WAYS).compile()  # expect: AGC101
def reset():
    graph = StateGraph(State).add_sequence([("write", write_and_reset), ("more", write_and_count), ("grade", grade)]).add_edge(START, "write")
    return graph.add_conditional_edges("grade", until_good_or_tired, WAYS).compile()  # expect: AGC101
def needs_both():
    graph = StateGraph(State).add_node("write", write_and_count).add_node("grade", grade).add_edge(START, "write").add_edge("write", "grade")
    return graph.add_conditional_edges("grade", until_good_and_tired, WAYS).compile()  # expect: AGC101
def guard_in_a_node():
    graph = StateGraph(State).add_node("write", write_and_count).add_node("grade", grade_or_give_up).add_edge(START, "write").add_edge("write", "grade")
    return graph.add_conditional_edges("grade", until_good, WAYS).compile()
def warning_in_a_node():
    graph = StateGraph(State).add_node("write", write_and_count).add_node("grade", grade_and_warn).add_edge(START, "write").add_edge("write", "grade")
    return graph.add_conditional_edges("grade", until_good, WAYS).compile()  # expect: AGC101
def timed():
    graph = StateGraph(State).add_node("write", write).add_node("grade", grade).add_edge(START, "write").add_edge("write", "grade")
    return graph.add_conditional_edges("grade", until_deadline, WAYS).compile()
def by_truth():
    graph = StateGraph(State).add_node("write", write).add_node("grade", grade).add_edge(START, "write").add_edge("write", "grade")
    return graph.add_conditional_edges("grade", lambda state: state["good"], {True: END, False: "write"}).compile()  # expect: AGC101


def summarise(state):
    return {"summary": llm.invoke(state["draft"]).text}


def each_step_once():
    graph = StateGraph(State)
    graph.add_node("hub", lambda state: {})
    graph.add_node(summarise)
    graph.set_entry_point("hub")
    graph.add_edge("summarise", "hub")
    graph.add_conditional_edges("hub", lambda state: END if state.get("summary") else "summarise")
    return graph.compile()


def supervise(state):
    return {"next": llm.invoke(state["draft"]).text}


def supervised():
    graph = StateGraph(State)
    graph.add_node("boss", supervise)
    for name in ("writer", "editor"):
        graph.add_node(name, write)
        graph.add_edge(name, "boss")
    graph.add_edge(START, "boss")
    graph.add_conditional_edges("boss", lambda state: state["next"], ["writer", "editor", END])  # expect: AGC101
    return graph.compile()


def hand_over(state) -> Command[Literal["write", "__end__"]]:
    goto = llm.invoke(state["draft"]).text
    if goto == "FINISH":
        goto = END
    return Command(goto=goto)  # expect: AGC101


def commanded():
    return StateGraph(State).add_node(hand_over).add_node(write).add_edge(START, "hand_over").add_edge("write", "hand_over").compile()


class Assistant:
    def __init__(self, tools):
        self.model = llm.bind_tools(tools)
        builder = StateGraph(MessagesState)
        builder.add_node("think", self.think)
        builder.add_node("tools", ToolNode(tools))
        builder.add_edge(START, "think")
        builder.add_conditional_edges("think", tools_condition)  # expect: AGC101
        builder.add_edge("tools", "think")
        self.graph = builder.compile()

    def think(self, state):
        return {"messages": [self.model.invoke(state["messages"])]}

    def ask(self, text):
        return self.graph.invoke({"messages": [text]})


def chat(state):
    return {"messages": [llm.invoke(state["messages"])]}


def few_tool_calls(state):
    used = sum(1 for message in state["messages"] if message.type == "tool")
    return "tools" if state["messages"][-1].tool_calls and used < 5 else END


def any_tool_calls(state):
    if not state["messages"]:
        return END
    return "tools" if len(state["messages"][-1].tool_calls) > 0 else END


def counts_messages(tools):
    graph = StateGraph(MessagesState).add_node(chat).add_node(ToolNode(tools)).add_edge(START, "chat").add_edge("tools", "chat")
    return graph.add_conditional_edges("chat", few_tool_calls).compile()
def counts_nothing(tools):
    graph = StateGraph(MessagesState).add_node(chat).add_node(ToolNode(tools)).add_edge(START, "chat").add_edge("tools", "chat")
    return graph.add_conditional_edges("chat", any_tool_calls).compile()  # expect: AGC101


class Plan(BaseModel):
    steps: list[str] = []
    position: int = 0


def do_step(state: Plan):
    llm.invoke(state.steps[state.position])
    return state.model_copy(update={"position": state.position + 1})


def planned():
    graph = StateGraph(Plan).add_node(do_step).add_edge(START, "do_step")
    return graph.add_conditional_edges("do_step", lambda state: "do_step" if state.position < len(state.steps) else END).compile()


@dataclass
class Backlog:
    todo: list[str] = field(default_factory=list)  # expect: AGC102
    done: list[str] = field(default_factory=list)


def forgets_to_drop(state: Backlog):
    return {"done": [*state.done, llm.invoke(state.todo[0]).text]}


def backlog():
    graph = StateGraph(Backlog).add_node("work", forgets_to_drop).add_edge(START, "work")
    graph.add_conditional_edges("work", lambda state: END if len(state.todo) == 0 else "work")
    return graph.compile().invoke({}, {"recursion_limit": 20})


class Queue(TypedDict):
    todo: list[str]
    issues: list[str]


def pops(state):
    todo = list(state["todo"])
    llm.invoke(todo.pop(0))
    return {"todo": todo}


def reviews(state):
    return {"issues": llm.invoke("List the issues").text.splitlines()}


def popped():
    graph = StateGraph(Queue).add_node("work", pops).add_edge(START, "work")
    return graph.add_conditional_edges("work", lambda state: "work" if state["todo"] else END).compile()
def refilled_by_the_model():
    graph = StateGraph(Queue).add_node("work", reviews).add_edge(START, "work")
    return graph.add_conditional_edges("work", lambda state: "work" if state["issues"] else END).compile()  # expect: AGC101
