from claude_agent_sdk import AssistantMessage, ResultMessage, query


async def counts_what_comes_once():
    turns = 0
    async for message in query(prompt="go"):  # expect: AGC007
        if isinstance(message, ResultMessage):
            turns += 1
            if turns > 5:
                break


async def counts_the_turns():
    turns = 0
    async for message in query(prompt="go"):
        if isinstance(message, ResultMessage):
            continue
        if isinstance(message, AssistantMessage):
            turns += 1
            if turns > 5:
                break
