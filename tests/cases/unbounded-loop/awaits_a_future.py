import asyncio

from openai import AsyncOpenAI


async def work(screen, messages):
    while True:
        reply = (await AsyncOpenAI().chat.completions.create(model="m", messages=messages)).choices[0].message
        if not reply.tool_calls:
            return
        for call in reply.tool_calls:
            future = asyncio.Future()
            screen.push(call, future.set_result)
            decision = await future
            messages.append(decision)
