"""A smolagents model that calls the first tool on offer, or else writes `code`, and never gives a final answer."""

import smolagents
from smolagents.models import ChatMessage, ChatMessageToolCall, ChatMessageToolCallFunction

from never_stops import count_call


class Model(smolagents.Model):
    def __init__(self, arguments=None, code="print(shout('hello'))"):
        super().__init__(model_id="never-stops")
        self.arguments, self.code = arguments or {"word": "hello"}, code

    def generate(self, messages, tools_to_call_from=None, **options):
        number = count_call()
        if not tools_to_call_from:
            return ChatMessage("assistant", f"<code>\n{self.code}\n</code>")
        function = ChatMessageToolCallFunction(name=tools_to_call_from[0].name, arguments=self.arguments)
        return ChatMessage("assistant", "", [ChatMessageToolCall(function, f"call_{number}", "function")])
