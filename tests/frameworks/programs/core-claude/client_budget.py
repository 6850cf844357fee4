# outcome: stops 4
import asyncio

from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient

from _fakes import STUB


async def main():
    options = ClaudeAgentOptions(cli_path=STUB, max_budget_usd=1)
    async with ClaudeSDKClient(options=options) as client:
        await client.query("Find it.")
        async for message in client.receive_response():
            print(message)


asyncio.run(main())
