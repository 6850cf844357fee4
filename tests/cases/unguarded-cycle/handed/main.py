from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from running import with_a_limit


def call(state):
    return {"messages": [ChatOpenAI().invoke(state["messages"])]}


builder = StateGraph(MessagesState).add_node("a", call).add_node("tools", ToolNode([print]))
builder.add_edge(START, "a").add_edge("tools", "a").add_conditional_edges("a", tools_condition)
with_a_limit(builder.compile(), {})
