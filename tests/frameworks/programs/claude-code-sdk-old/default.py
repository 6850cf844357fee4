# outcome: runs-on
import asyncio

from claude_code_sdk import ClaudeCodeOptions, query

import _fakes


async def main():
    options = ClaudeCodeOptions()
    async for message in query(prompt="Find it.", options=options):  # expect: AGC001
        print(message)


asyncio.run(main())
