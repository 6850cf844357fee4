# outcome: pauses 1
import io
import sys
from pathlib import Path

from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain_community.tools import ShellTool

from _fakes import NeverStops

sys.stdin = io.StringIO("n\n")
tool = ShellTool(ask_human_input=True)
model = NeverStops(arguments={"commands": "touch ran.txt"})
agent = create_agent(model, [tool], middleware=[ModelCallLimitMiddleware(run_limit=1)])
agent.invoke({"messages": "Go."})
assert not Path("ran.txt").exists()
