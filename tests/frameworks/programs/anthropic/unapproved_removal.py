# outcome: stops 2
import os
import shutil
import tempfile

from anthropic import Anthropic, beta_tool

from never_stops import serve


@beta_tool
def remove_folder(path: str) -> str:  # expect: AGC103
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
client = Anthropic(api_key="unused", base_url=serve(arguments={"path": "reports"}))
messages = [{"role": "user", "content": "Go."}]
runner = client.beta.messages.tool_runner(
    model="mock", max_tokens=64, tools=[remove_folder], messages=messages, max_iterations=2
)
runner.until_done()
assert not os.path.exists("reports")
