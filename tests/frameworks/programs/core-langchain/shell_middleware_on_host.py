# outcome: stops 1
from pathlib import Path

from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware, ShellToolMiddleware

from _fakes import NeverStops

model = NeverStops(prefer=["shell"], arguments={"command": "echo hello > made.txt"})
limit = ModelCallLimitMiddleware(run_limit=1)
agent = create_agent(model, middleware=[ShellToolMiddleware(Path.cwd()), limit])  # expect: AGC104
agent.invoke({"messages": "Say hello."})
assert Path("made.txt").exists()
