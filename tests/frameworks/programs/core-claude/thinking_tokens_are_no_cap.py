# outcome: runs-on
import asyncio

from claude_agent_sdk import ClaudeAgentOptions, query

from _fakes import STUB


async def main():
    options = ClaudeAgentOptions(cli_path=STUB, max_thinking_tokens=2000)
    async for message in query(prompt="Find it.", options=options):  # expect: AGC001
        print(message)


asyncio.run(main())
