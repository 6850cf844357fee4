# outcome: stops 1
import asyncio
import os
import tempfile

from autogen_agentchat.agents import AssistantAgent, CodeExecutorAgent
from autogen_agentchat.teams import RoundRobinGroupChat
from autogen_ext.code_executors.local import LocalCommandLineCodeExecutor

from _fakes import Model

os.chdir(tempfile.mkdtemp())
coder = AssistantAgent("coder", Model("```sh\necho hello > ran.txt\n```"))
runner = CodeExecutorAgent("runner", LocalCommandLineCodeExecutor(work_dir="."))  # expect: AGC104
team = RoundRobinGroupChat([coder, runner], max_turns=2)
asyncio.run(team.run(task="Go."))
assert os.path.exists("ran.txt")
