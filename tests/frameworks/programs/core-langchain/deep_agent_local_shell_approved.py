# outcome: pauses 1
from pathlib import Path

from deepagents import create_deep_agent
from deepagents.backends import LocalShellBackend
from langchain.agents.middleware import ModelCallLimitMiddleware

from _fakes import NeverStops

model = NeverStops(prefer=["execute"], arguments={"command": "echo hello > made.txt"})
limit = ModelCallLimitMiddleware(run_limit=1)
backend = LocalShellBackend(Path.cwd())
agent = create_deep_agent(model, backend=backend, middleware=[limit], interrupt_on={"execute": True})
assert "__interrupt__" in agent.invoke({"messages": "Say hello."})
assert not Path("made.txt").exists()
