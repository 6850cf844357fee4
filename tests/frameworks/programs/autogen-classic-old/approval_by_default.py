# outcome: pauses 1
# A UserProxyAgent asks a person before every reply, and so before every tool.
import os
import shutil
import sys
import tempfile

from autogen import AssistantAgent, UserProxyAgent, register_function

from _fakes import llm_config


def remove_folder(path: str) -> str:
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
assistant = AssistantAgent("assistant", llm_config=llm_config(arguments={"path": "reports"}))
proxy = UserProxyAgent("proxy", code_execution_config=False)
register_function(remove_folder, caller=assistant, executor=proxy, description="Remove a folder.")
try:
    proxy.initiate_chat(assistant, message="Tidy up.")
except EOFError:  # Nobody is at the console.
    assert os.path.exists("reports")
else:
    sys.exit("nobody was asked")
