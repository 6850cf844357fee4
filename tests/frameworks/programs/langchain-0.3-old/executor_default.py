# outcome: stops 15
from langchain.agents import AgentExecutor, create_tool_calling_agent
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.tools import tool

from _fakes import NeverStops


@tool
def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


prompt = ChatPromptTemplate([("human", "{input}"), ("placeholder", "{agent_scratchpad}")])
agent = create_tool_calling_agent(NeverStops(), [search], prompt)
executor = AgentExecutor(agent=agent, tools=[search])
executor.invoke({"input": "Find it."})
