# outcome: stops 1
from pathlib import Path

from deepagents import create_deep_agent
from deepagents.backends import LocalShellBackend
from langchain.agents.middleware import ModelCallLimitMiddleware

from _fakes import NeverStops

model = NeverStops(prefer=["execute"], arguments={"command": "echo hello > made.txt"})
limit = ModelCallLimitMiddleware(run_limit=1)
agent = create_deep_agent(model, backend=LocalShellBackend(Path.cwd()), middleware=[limit])  # expect: AGC104
agent.invoke({"messages": "Say hello."})
assert Path("made.txt").exists()
