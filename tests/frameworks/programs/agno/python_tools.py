# outcome: stops 1
import os
import tempfile

from agno.agent import Agent
from agno.tools.python import PythonTools

from _fakes import model

os.chdir(tempfile.mkdtemp())
python = PythonTools(  # expect: AGC104
    include_tools=["run_python_code"], stop_after_tool_call_tools=["run_python_code"]
)
agent = Agent(model=model(arguments={"code": "open('ran.txt', 'w').close()"}), tools=[python])
agent.run("Go.")
assert os.path.exists("ran.txt")
