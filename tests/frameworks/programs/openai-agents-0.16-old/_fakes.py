from agents import OpenAIChatCompletionsModel
from never_stops import serve
from openai import AsyncOpenAI


def never_stops(tool=None, arguments=None):
    return OpenAIChatCompletionsModel("mock", AsyncOpenAI(base_url=serve(tool, arguments), api_key="unused"))
