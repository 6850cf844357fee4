"""LangChain models that never stop, shared by the environments that pin different releases."""

import time

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.utils.function_calling import convert_to_openai_tool
from never_stops import count_call, example_of


class NeverStops(BaseChatModel):
    """Calls the first of `prefer` that is on offer, or else the first tool. With no tools bound, it says `text`."""

    prefer: list[str] = []  # noqa: RUF012 - Pydantic copies defaults
    arguments: dict | None = None
    text: str = "Not done yet."
    delay: float = 0

    @property
    def _llm_type(self):
        return "never-stops"

    def bind_tools(self, tools, **kwargs):
        return self.bind(tools=[convert_to_openai_tool(tool) for tool in tools])

    def _generate(self, messages, stop=None, run_manager=None, tools=(), **kwargs):
        number = count_call()
        time.sleep(self.delay)
        message = AIMessage(self.text)
        if offers := {tool["function"]["name"]: tool["function"]["parameters"] for tool in tools}:
            name = next(name for name in (*self.prefer, *offers) if name in offers)
            arguments = self.arguments or example_of(offers[name], number)
            # Some tools refuse an argument that is meant for another.
            arguments = {key: value for key, value in arguments.items() if key in offers[name]["properties"]}
            message = AIMessage("", tool_calls=[{"name": name, "args": arguments, "id": f"call_{number}"}])
        return ChatResult(generations=[ChatGeneration(message=message)])


def acts(tool, tool_input="more", delay=0):
    """A model for agents that read their next action from ReAct text."""
    return NeverStops(text=f"Thought: once more\nAction: {tool}\nAction Input: {tool_input}", delay=delay)
