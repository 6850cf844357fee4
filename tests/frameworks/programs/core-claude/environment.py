# outcome: stops 3
import asyncio

from claude_agent_sdk import ClaudeAgentOptions, query

from _fakes import STUB


async def main():
    options = ClaudeAgentOptions(cli_path=STUB, env={"CLAUDE_CODE_MAX_TURNS": "3"})
    async for message in query(prompt="Find it.", options=options):
        print(message)


asyncio.run(main())
