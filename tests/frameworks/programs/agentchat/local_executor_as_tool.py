# outcome: stops 1
import asyncio
import os
import tempfile

from autogen_agentchat.agents import AssistantAgent
from autogen_ext.code_executors.local import LocalCommandLineCodeExecutor
from autogen_ext.tools.code_execution import PythonCodeExecutionTool

from _fakes import Model

os.chdir(tempfile.mkdtemp())
tool = PythonCodeExecutionTool(LocalCommandLineCodeExecutor(work_dir="."))  # expect: AGC104
agent = AssistantAgent("coder", Model(arguments={"code": "open('ran.txt', 'w').close()"}), tools=[tool])
asyncio.run(agent.run(task="Go."))
assert os.path.exists("ran.txt")
