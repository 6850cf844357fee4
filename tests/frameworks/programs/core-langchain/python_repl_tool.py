# outcome: stops 1
from pathlib import Path

from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain_experimental.tools import PythonREPLTool

from _fakes import NeverStops

tool = PythonREPLTool()  # expect: AGC104
model = NeverStops(arguments={"query": "open('ran.txt', 'w').close()"})
agent = create_agent(model, [tool], middleware=[ModelCallLimitMiddleware(run_limit=1)])
agent.invoke({"messages": "Go."})
assert Path("ran.txt").exists()
