# outcome: stops 3
import asyncio

from claude_code_sdk import ClaudeCodeOptions, query

import _fakes


async def main():
    options = ClaudeCodeOptions(max_turns=3)
    async for message in query(prompt="Find it.", options=options):
        print(message)


asyncio.run(main())
