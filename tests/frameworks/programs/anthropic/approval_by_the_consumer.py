# outcome: pauses 1
# A reply's tools run only when the loop asks for the next reply.
import contextlib
import os
import shutil
import tempfile

from anthropic import Anthropic, beta_tool

from never_stops import serve


@beta_tool
def remove_folder(path: str) -> str:
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
client = Anthropic(api_key="unused", base_url=serve(arguments={"path": "reports"}))
messages = [{"role": "user", "content": "Go."}]
runner = client.beta.messages.tool_runner(model="mock", max_tokens=64, tools=[remove_folder], messages=messages)
with contextlib.suppress(EOFError):  # Nobody is at the console.
    for reply in runner:
        if input(f"Run {reply.content}?") != "y":
            break
assert os.path.exists("reports")
