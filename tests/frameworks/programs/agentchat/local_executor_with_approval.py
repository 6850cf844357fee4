# outcome: pauses 1
import asyncio
import os
import sys
import tempfile

from autogen_agentchat.agents import ApprovalResponse, AssistantAgent, CodeExecutorAgent
from autogen_agentchat.teams import RoundRobinGroupChat
from autogen_ext.code_executors.local import LocalCommandLineCodeExecutor

from _fakes import Model


def ask(request):
    return ApprovalResponse(approved=input(request.code) == "y", reason="Asked at the console.")


os.chdir(tempfile.mkdtemp())
coder = AssistantAgent("coder", Model("```sh\necho hello > ran.txt\n```"))
runner = CodeExecutorAgent("runner", LocalCommandLineCodeExecutor(work_dir="."), approval_func=ask)
team = RoundRobinGroupChat([coder, runner], max_turns=2)
try:
    asyncio.run(team.run(task="Go."))
except RuntimeError as error:
    assert "EOFError" in str(error)  # Nobody is at the console.
else:
    sys.exit("nobody was asked")
assert not os.path.exists("ran.txt")
