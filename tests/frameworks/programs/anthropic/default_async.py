# outcome: runs-on
import asyncio

from anthropic import AsyncAnthropic, beta_async_tool

from never_stops import serve


@beta_async_tool
async def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


client = AsyncAnthropic(api_key="unused", base_url=serve())
messages = [{"role": "user", "content": "Go."}]
runner = client.beta.messages.tool_runner(  # expect: AGC001
    model="mock", max_tokens=64, tools=[shout], messages=messages
)
asyncio.run(runner.until_done())
