# outcome: stops 3
import asyncio

from claude_agent_sdk import ClaudeAgentOptions, query

from _fakes import STUB, flags


async def main():
    options = ClaudeAgentOptions(cli_path=STUB, max_turns=3, permission_mode="bypassPermissions")
    async for message in query(prompt="Find it.", options=options):  # expect: AGC104
        print(message)


asyncio.run(main())
assert "bypassPermissions" in " ".join(flags())
