# outcome: stops 20
import asyncio
import contextlib
import os
import tempfile

from llama_index.core.agent.workflow import CodeActAgent
from workflows.errors import WorkflowRuntimeError

from _fakes import model


def execute(code: str) -> str:  # expect: AGC104
    exec(code, {})
    return "ran"


async def main():
    agent = CodeActAgent(code_execute_fn=execute, llm=model(text="<execute>open('ran.txt', 'w').close()</execute>"))
    with contextlib.suppress(WorkflowRuntimeError):
        await agent.run("Go.")


os.chdir(tempfile.mkdtemp())
asyncio.run(main())
assert os.path.exists("ran.txt")
