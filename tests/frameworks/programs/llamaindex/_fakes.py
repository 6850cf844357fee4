"""A LlamaIndex model that calls the first tool on offer, or else says `text`."""

from llama_index.core.base.llms.types import ChatMessage, ToolCallBlock
from llama_index.core.llms.mock import MockFunctionCallingLLM

from never_stops import count_call

REACT_STEP = 'Thought: Once more.\nAction: shout\nAction Input: {"word": "hello"}'


def model(arguments=None, text=REACT_STEP):
    def reply(messages, tools=None, **options):
        number = count_call()
        if not tools:
            return ChatMessage(role="assistant", content=text)
        call = ToolCallBlock(
            tool_call_id=f"call_{number}", tool_name=tools[0].metadata.name, tool_kwargs=arguments or {"word": "hello"}
        )
        return ChatMessage(role="assistant", blocks=[call])

    return MockFunctionCallingLLM(response_generator=reply, is_chat_model=True)
