"""Another caller offers no tools, but every level of the recursion offers the same."""

from anthropic import AsyncAnthropic

TOOLS = [{"name": "search", "input_schema": {}}]


async def send(messages, tools=None):
    return await AsyncAnthropic().messages.create(model="m", max_tokens=99, messages=messages, tools=tools)


async def title(messages):
    return await send(messages)


async def step(messages):
    offered = [dict(tool) for tool in TOOLS]
    reply = await send(messages, tools=offered)
    for block in reply.content:
        if block.type == "tool_use":
            await use(block, messages)


async def use(block, messages):
    messages.append(block)
    await step(messages)  # expect: AGC006
