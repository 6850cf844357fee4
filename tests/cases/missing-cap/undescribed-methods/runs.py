from langchain.agents import create_agent
from langchain_core.runnables.history import RunnableWithMessageHistory

from shop import history, prompt, tools

agent = create_agent("m", tools)
agent.with_retry(stop_after_attempt=3).invoke({})  # expect: AGC001
agent.with_retry().invoke({}, {"recursion_limit": 20})
agent.with_telemetry("shop").invoke({})  # expect: AGC001
agent.with_budget(max_steps=20).invoke({})
agent.get_subagent("clerk").invoke({})
RunnableWithMessageHistory(agent, history).invoke({})  # expect: AGC001
(prompt | agent).invoke({})  # expect: AGC001
(prompt | agent).invoke({}, {"recursion_limit": 20})
