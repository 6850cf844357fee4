from langchain.chat_models import init_chat_model
from langgraph.types import Command

model = init_chat_model("gpt-4o")


def supervisor(state):
    if "DONE" in model.invoke(state["messages"]).text:
        return Command(goto="__end__")
    return Command(goto="worker")  # expect: AGC101


def worker(state):
    return Command(goto="supervisor", update={"messages": [model.invoke(state["messages"])]})
