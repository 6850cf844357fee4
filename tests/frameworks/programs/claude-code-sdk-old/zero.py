# outcome: runs-on
# The SDK leaves the flag off for any false value.
import asyncio

from claude_code_sdk import ClaudeCodeOptions, query

import _fakes


async def main():
    options = ClaudeCodeOptions(max_turns=0)
    async for message in query(prompt="Find it.", options=options):  # expect: AGC002
        print(message)


asyncio.run(main())
