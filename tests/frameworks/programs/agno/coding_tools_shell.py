# outcome: stops 1
import os

from agno.agent import Agent
from agno.tools.coding import CodingTools

from _fakes import model

coding = CodingTools(enable_run_shell=True, stop_after_tool_call_tools=["run_shell"], include_tools=["run_shell"])  # expect: AGC104
agent = Agent(model=model(tool="run_shell", arguments={"command": "touch ran.txt"}), tools=[coding])
agent.run("Go.")
assert os.path.exists("ran.txt")
