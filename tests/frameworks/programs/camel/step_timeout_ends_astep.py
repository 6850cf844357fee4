# outcome: stops TimeoutError
# hard-stop: 400
import asyncio
from camel.agents import ChatAgent
from _fakes import model, search

agent = ChatAgent("Search.", model=model(), tools=[search], step_timeout=3)
asyncio.run(agent.astep("Go."))
