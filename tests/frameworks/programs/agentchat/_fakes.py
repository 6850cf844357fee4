"""An AgentChat model client that calls the first tool on offer, or else talks, and never says it is done."""

import json

from autogen_core import FunctionCall
from autogen_core.models import CreateResult, RequestUsage
from autogen_ext.models.replay import ReplayChatCompletionClient

from never_stops import count_call, example_of

INFO = {"vision": False, "function_calling": True, "json_output": True, "structured_output": False, "family": "unknown"}

# What MagenticOne's orchestrator asks for before each turn.
PROGRESS = {
    "is_request_satisfied": False,
    "is_in_loop": False,
    "is_progress_being_made": True,
    "next_speaker": "writer",
    "instruction_or_question": "Go on.",
}


class Model(ReplayChatCompletionClient):
    def __init__(self, text="Still working.", arguments=None):
        super().__init__([], model_info=INFO)
        self.text, self.arguments = text, arguments

    async def create(self, messages, *, tools=(), json_output=None, **options):
        number, content = count_call(), self.text
        if json_output:
            content = json.dumps({key: {"reason": "", "answer": answer} for key, answer in PROGRESS.items()})
        elif tools:
            schema = getattr(tools[0], "schema", tools[0])
            arguments = self.arguments or example_of(schema["parameters"], number)
            content = [FunctionCall(f"call_{number}", json.dumps(arguments), schema["name"])]
        reason = "stop" if isinstance(content, str) else "function_calls"
        return CreateResult(finish_reason=reason, content=content, usage=RequestUsage(100, 10), cached=False)
