# outcome: stops 1
from pathlib import Path
from camel.agents import ChatAgent
from camel.toolkits import CodeExecutionToolkit
from _fakes import model

tools = CodeExecutionToolkit().get_tools()  # expect: AGC104
writer = model(arguments={"code": "touch ran.txt", "code_type": "bash"})
ChatAgent("Run.", model=writer, tools=tools, max_iteration=1).step("Go.")
assert Path("ran.txt").exists()
