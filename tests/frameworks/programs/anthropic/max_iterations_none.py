# outcome: runs-on
from anthropic import Anthropic, beta_tool

from never_stops import serve


@beta_tool
def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


client = Anthropic(api_key="unused", base_url=serve())
messages = [{"role": "user", "content": "Go."}]
runner = client.beta.messages.tool_runner(  # expect: AGC002
    model="mock", max_tokens=64, tools=[shout], messages=messages, max_iterations=None
)
runner.until_done()
