# outcome: stops 1
import os

from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain_core.tools import tool
from langchain_experimental.utilities import PythonREPL

from _fakes import NeverStops


@tool
def run_python(code: str) -> str:  # expect: AGC104
    """Run Python code."""
    return PythonREPL().run(code)


model = NeverStops(arguments={"code": "import os; print(os.getpid())"})
agent = create_agent(model, [run_python], middleware=[ModelCallLimitMiddleware(run_limit=1)])
assert str(os.getpid()) in agent.invoke({"messages": "Say hello."})["messages"][2].content
