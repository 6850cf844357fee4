import asyncio

from openai import AsyncOpenAI


class Agent:
    client = history = None

    def set_up(self):
        self.client, self.history = AsyncOpenAI(), list()

    async def run(self):
        while True:  # expect: AGC006
            if not self.client or not self.history:
                raise RuntimeError("call set_up first")
            response = await self.client.chat.completions.create(model="m", messages=[])
            process = await asyncio.create_subprocess_exec("make")
            await process.wait()
            if not response.choices[0].message.tool_calls:
                return
