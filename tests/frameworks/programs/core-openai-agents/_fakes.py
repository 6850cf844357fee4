from agents import Model, ModelResponse, OpenAIChatCompletionsModel, Usage
from never_stops import count_call, serve
from openai import AsyncOpenAI
from openai.types.responses import ResponseFunctionShellToolCall


def never_stops(tool=None, arguments=None):
    return OpenAIChatCompletionsModel("mock", AsyncOpenAI(base_url=serve(tool, arguments), api_key="unused"))


class AsksForShell(Model):
    """Shell calls exist only in the Responses format, which the loopback mock does not speak."""

    async def get_response(self, *args, **kwargs):
        name = f"call_{count_call()}"
        call = ResponseFunctionShellToolCall(
            type="shell_call", id=name, call_id=name, status="completed", action={"commands": ["echo hello"]}
        )
        return ModelResponse(output=[call], usage=Usage(), response_id=None)

    def stream_response(self, *args, **kwargs):
        raise NotImplementedError
