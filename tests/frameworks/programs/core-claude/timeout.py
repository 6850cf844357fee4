# outcome: stops TimeoutError
import asyncio

from claude_agent_sdk import ClaudeAgentOptions, query

from _fakes import STUB


async def main():
    options = ClaudeAgentOptions(cli_path=STUB, env={"STUB_DELAY": "0.1"})
    async with asyncio.timeout(3):
        async for message in query(prompt="Find it.", options=options):
            print(message)


asyncio.run(main())
