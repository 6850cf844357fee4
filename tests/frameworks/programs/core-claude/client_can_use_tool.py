# outcome: pauses 1
import asyncio

from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient, PermissionResultDeny

from _fakes import STUB


async def ask(name, arguments, context):
    return PermissionResultDeny(message="A person must approve this.", interrupt=True)


async def main():
    options = ClaudeAgentOptions(cli_path=STUB, max_turns=3, can_use_tool=ask)
    async with ClaudeSDKClient(options=options) as client:
        await client.query("Find it.")
        async for message in client.receive_response():
            print(message)


asyncio.run(main())
