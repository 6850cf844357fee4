# outcome: pauses 1
from pathlib import Path

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, ModelCallLimitMiddleware, ShellToolMiddleware

from _fakes import NeverStops

model = NeverStops(prefer=["shell"], arguments={"command": "echo hello > made.txt"})
limit = ModelCallLimitMiddleware(run_limit=1)
approval = HumanInTheLoopMiddleware({"shell": True})
agent = create_agent(model, middleware=[ShellToolMiddleware(Path.cwd()), approval, limit])
assert "__interrupt__" in agent.invoke({"messages": "Say hello."})
assert not Path("made.txt").exists()
