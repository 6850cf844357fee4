import os
from dataclasses import dataclass, fields
from typing import TypedDict

from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph


class State(TypedDict):
    searches: int


@dataclass
class Settings:
    depth: int = 2

    @classmethod
    def of(cls, config):
        given = {one.name: os.environ.get(one.name, config.get(one.name)) for one in fields(cls)}
        return cls(**given)


def search(state):
    ChatOpenAI().invoke("search")
    return {"searches": state["searches"] + 1}


def route(state, config):
    settings = Settings.of(config)
    return END if state["searches"] >= settings.depth else "search"


graph = StateGraph(State).add_node(search).add_edge(START, "search").add_conditional_edges("search", route).compile()
