from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command
from pydantic import BaseModel


def supervise(state):
    choice = ChatOpenAI().invoke(state["messages"]).content
    return Command(goto=END if choice == "FINISH" else choice)  # expect: AGC101


def research(state):
    return Command(goto="supervise")  # allow: AGC101


team = StateGraph(MessagesState).add_node("supervise", supervise).add_node("research", research)
team.add_edge(START, "supervise").compile()


class Work(BaseModel):
    tries: int = 0
    phase: str = "write"


class Tester:
    def process(self, work):
        if "FAIL" in ChatOpenAI().invoke("Test it.").content:
            work.tries += 1
            work.phase = "end" if work.tries > 3 else "write"
        else:
            work.phase = "end"
        return work


def check(state):
    return Tester().process(state)


repairs = StateGraph(Work).add_node("check", check).add_edge(START, "check")
repairs.add_conditional_edges("check", lambda state: "check" if state.phase == "write" else END).compile()


def copy_the_count(state):
    ChatOpenAI().invoke("Write it.")
    tries = state.tries
    return {"tries": tries}


stuck = StateGraph(Work).add_node("copy", copy_the_count).add_edge(START, "copy")
stuck.add_conditional_edges("copy", lambda state: "copy" if state.tries < 3 else END).compile()  # expect: AGC101
