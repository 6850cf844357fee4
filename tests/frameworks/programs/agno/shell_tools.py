# outcome: stops 1
import os
import tempfile

from agno.agent import Agent
from agno.tools.shell import ShellTools

from _fakes import model

os.chdir(tempfile.mkdtemp())
shell = ShellTools(stop_after_tool_call_tools=["run_shell_command"])  # expect: AGC104
agent = Agent(model=model(arguments={"args": ["touch", "ran.txt"]}), tools=[shell])
agent.run("Go.")
assert os.path.exists("ran.txt")
