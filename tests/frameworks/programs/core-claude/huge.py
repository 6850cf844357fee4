# outcome: runs-on
import asyncio

from claude_agent_sdk import ClaudeAgentOptions, query

from _fakes import STUB


async def main():
    options = ClaudeAgentOptions(cli_path=STUB, max_turns=10**9)
    async for message in query(prompt="Find it.", options=options):  # expect: AGC004
        print(message)


asyncio.run(main())
