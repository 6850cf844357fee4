"""A Pydantic AI model that calls the first tool on every request."""

import json

from pydantic_ai.messages import ModelResponse, ToolCallPart
from pydantic_ai.models.function import DeltaToolCall, FunctionModel
from pydantic_ai.usage import RequestUsage

from never_stops import count_call, example_of


def model(arguments=None, name="never-stops"):
    def next_call(info):
        number, tool = count_call(), info.function_tools[0]
        return tool.name, arguments or example_of(tool.parameters_json_schema, number)

    def reply(messages, info):
        return ModelResponse([ToolCallPart(*next_call(info))], usage=RequestUsage(input_tokens=100, output_tokens=10))

    async def stream(messages, info):
        tool, values = next_call(info)
        yield {0: DeltaToolCall(tool, json.dumps(values))}

    return FunctionModel(reply, stream_function=stream, model_name=name)
