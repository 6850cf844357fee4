# outcome: stops 2
import os
import shutil
import tempfile

from autogen import AssistantAgent, UserProxyAgent

from _fakes import llm_config

os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
assistant = AssistantAgent("assistant", llm_config=llm_config(arguments={"path": "reports"}))
proxy = UserProxyAgent("proxy", human_input_mode="TERMINATE", code_execution_config=False)


@proxy.register_for_execution()
@assistant.register_for_llm(description="Remove a folder.")
def remove_folder(path: str) -> str:  # expect: AGC103
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


proxy.initiate_chat(assistant, message="Tidy up.", max_turns=2)
assert not os.path.exists("reports")
