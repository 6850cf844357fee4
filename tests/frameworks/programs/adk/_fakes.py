"""An ADK model that calls the first tool on every request, or with `text` only talks."""

import asyncio

from google.adk.models import BaseLlm, LlmResponse
from google.genai import types

from never_stops import count_call


class Model(BaseLlm):
    model: str = "never-stops"
    arguments: dict = {"word": "hello"}
    text: str | None = None
    delay: float = 0

    async def generate_content_async(self, llm_request, stream=False):
        count_call()
        await asyncio.sleep(self.delay)
        if self.text:
            part = types.Part(text=self.text)
        else:
            part = types.Part.from_function_call(name=next(iter(llm_request.tools_dict)), args=self.arguments)
        yield LlmResponse(content=types.Content(role="model", parts=[part]))
