from langchain.agents import create_agent
from langchain.agents.middleware import *
from langchain_core.runnables import *


def search(term):
    return term


def fetch(page):
    return page


def copy_that_is_used(model, state):
    agent = create_agent(model, [search])
    agent.with_config(recursion_limit=5).invoke(state)
    agent.invoke(state)  # expect: AGC001
    agent.astream_events(state, version="v2")
    agent.astream_events(state, version="v3")  # expect: AGC001


def misspelt(model, state):
    agent = create_agent(model, [search])
    agent.invoke(state, {"recursion_limt": 5})  # expect: AGC003
    agent.with_config({"recursionLimit": 5}).invoke(state)  # expect: AGC003
    agent.with_config(max_iterations=5).invoke(state)  # expect: AGC003
    agent.invoke(state, {"max_concurrency": 5})  # expect: AGC001


def limiter_from_a_star_import(model, state):
    create_agent(model, [search], middleware=[ModelCallLimitMiddleware(run_limit=5)]).invoke(state)


def limit_on_one_tool(model, tools, state):
    limit = ToolCallLimitMiddleware(tool_name="search", run_limit=3, exit_behavior="end")
    create_agent(model, [search], middleware=[limit]).invoke(state)
    create_agent(model, tools, middleware=[limit]).invoke(state)
    create_agent(model, [fetch], middleware=[limit]).invoke(state)  # expect: AGC003
    create_agent(model, [search, fetch], middleware=[limit]).invoke(state)  # expect: AGC003
