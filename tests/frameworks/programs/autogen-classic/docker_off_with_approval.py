# outcome: pauses 1
import os
import sys
import tempfile

from autogen import AssistantAgent, UserProxyAgent

from _fakes import llm_config

os.chdir(tempfile.mkdtemp())
assistant = AssistantAgent("assistant", llm_config=llm_config(text="```sh\necho hello > ran.txt\n```"))
proxy = UserProxyAgent("proxy", human_input_mode="ALWAYS", code_execution_config={"use_docker": False, "work_dir": "."})
try:
    proxy.initiate_chat(assistant, message="Go.")
except EOFError:  # Nobody is at the console.
    assert not os.path.exists("ran.txt")
else:
    sys.exit("nobody was asked")
