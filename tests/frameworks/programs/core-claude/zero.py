# outcome: runs-on
# The SDK leaves the flag off for any false value.
import asyncio

from claude_agent_sdk import ClaudeAgentOptions, query

from _fakes import STUB


async def main():
    options = ClaudeAgentOptions(cli_path=STUB, max_turns=0)
    async for message in query(prompt="Find it.", options=options):  # expect: AGC002
        print(message)


asyncio.run(main())
