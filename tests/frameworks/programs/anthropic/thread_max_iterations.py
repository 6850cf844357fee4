# outcome: stops 3
from anthropic import Anthropic, beta_tool

from never_stops import serve


@beta_tool
def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


client = Anthropic(api_key="unused", base_url=serve())
messages = [{"role": "user", "content": "Go."}]
thread = client.beta.messages.thread(model="mock", max_tokens=64, tools=[shout], messages=messages)
runner = thread.tool_runner(max_iterations=3)
runner.until_done()
