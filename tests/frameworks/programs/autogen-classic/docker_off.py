# outcome: stops 2
import os
import tempfile

from autogen import AssistantAgent, UserProxyAgent

from _fakes import llm_config

os.chdir(tempfile.mkdtemp())
assistant = AssistantAgent("assistant", llm_config=llm_config(text="```sh\necho hello > ran.txt\n```"))
execution = {"use_docker": False, "work_dir": "."}
proxy = UserProxyAgent("proxy", human_input_mode="NEVER", code_execution_config=execution)  # expect: AGC104
proxy.initiate_chat(assistant, message="Go.", max_turns=2)
assert os.path.exists("ran.txt")
