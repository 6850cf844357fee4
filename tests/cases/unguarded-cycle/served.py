from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition


def call(state):
    return {"messages": [ChatOpenAI().invoke(state["messages"])]}


def for_a_server():
    graph = StateGraph(MessagesState).add_node("a", call).add_node("tools", ToolNode([print]))
    return graph.add_edge(START, "a").add_edge("tools", "a").add_conditional_edges("a", tools_condition).compile()


def start(app):
    app.state.graph = for_a_server()


def handle(request):
    return request.app.state.graph.invoke({}, {"recursion_limit": 10})
