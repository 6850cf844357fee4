import os

from agents import Runner, function_tool
from langgraph.graph import START, MessagesState, StateGraph
from openai import OpenAI


class Desk:
    def triage(self, agent, task):
        Runner.run_sync(agent, task, max_turns=None)
        Runner.run_sync(agent, "again", max_turns=None)
        return Runner.run_sync(agent, task, max_turns=2000)


def solve(history):
    while True:
        reply = OpenAI().chat.completions.create(model="gpt-4o", messages=history).choices[0].message
        if not reply.tool_calls:
            return reply.content
        history.append(reply)


@function_tool
def shell(command: str):
    os.system(command)


def build(llm):
    builder = StateGraph(MessagesState)
    builder.add_node("revise", lambda state: {"messages": [llm.invoke(state["messages"])]})
    builder.add_edge(START, "revise")
    builder.add_edge("revise", "revise")
    return builder.compile()
