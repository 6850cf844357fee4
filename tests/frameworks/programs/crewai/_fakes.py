import json
import time

from crewai import BaseLLM
from never_stops import count_call


class NeverStops(BaseLLM):
    """Asks for one more action in ReAct text. That is also no finished plan, so a planner hears "not ready"."""

    def __init__(self, tool="search", arguments=None, delay=0):
        super().__init__(model="never-stops")
        self._script = tool, arguments, delay

    def call(self, messages, *args, **kwargs):
        tool, arguments, delay = self._script
        number = count_call()
        time.sleep(delay)
        action_input = json.dumps(arguments or {"term": f"item {number}"})
        return f"Thought: once more\nAction: {tool}\nAction Input: {action_input}"

    def supports_function_calling(self):
        return False
