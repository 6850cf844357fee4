from langchain.agents import create_agent
from langgraph.types import Command

agent = create_agent("openai:gpt-5", tools=[print])
CONFIG = {"recursion_limit": 20}


def answered(question, on_question):
    result = agent.invoke(question, CONFIG)
    while "__interrupt__" in result:
        answer = on_question(result["__interrupt__"])
        result = agent.invoke(Command(resume=answer), CONFIG)


def waved_through(question, on_question):
    result = agent.invoke(question, CONFIG)
    while "__interrupt__" in result:  # expect: AGC005
        on_question(result["__interrupt__"])
        result = agent.invoke(Command(resume="yes"), CONFIG)
