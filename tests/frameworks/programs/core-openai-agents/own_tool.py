# outcome: runs-on
# hard-stop: 40
# known-gap: each nested run has its own default cap, and agentcap does not follow an agent into itself
from agents import Agent, Runner

from _fakes import never_stops

agent = Agent(name="Clerk", model=never_stops())
agent.tools.append(agent.as_tool("ask_again", "Ask the clerk."))
Runner.run_sync(agent, "Find it.")
