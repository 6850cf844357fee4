# outcome: pauses 1
import os
import tempfile

from agno.agent import Agent
from agno.tools.shell import ShellTools

from _fakes import model

os.chdir(tempfile.mkdtemp())
shell = ShellTools(requires_confirmation_tools=["run_shell_command"])
agent = Agent(model=model(arguments={"args": ["touch", "ran.txt"]}), tools=[shell])
assert agent.run("Go.").is_paused
assert not os.path.exists("ran.txt")
