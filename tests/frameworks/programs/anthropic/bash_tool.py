# outcome: stops 2
import asyncio
import os

from anthropic import AsyncAnthropic
from anthropic.lib.tools.agent_toolset import AgentToolContext, beta_bash_tool

from never_stops import serve


async def main():
    client = AsyncAnthropic(api_key="unused", base_url=serve(arguments={"command": "touch ran.txt"}))
    bash = beta_bash_tool(AgentToolContext())  # expect: AGC104
    messages = [{"role": "user", "content": "Go."}]
    runner = client.beta.messages.tool_runner(
        model="mock", max_tokens=64, tools=[bash], messages=messages, max_iterations=2
    )
    await runner.until_done()


asyncio.run(main())
assert os.path.exists("ran.txt")
